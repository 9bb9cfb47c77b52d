import { fileKey, isSocket } from "../base/paths.ts";
import type { Collector } from "../model/collector.ts";
import { filesInUse } from "../programs/files-in-use.ts";
import { describedCall, describedReadings, filesRead } from "../programs/look-up.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Word } from "../syntax/shell/word.ts";

function printsBlank(invocation: Invocation): boolean {
  if (!invocation.name) return invocation.stdin === undefined;
  return describedReadings(invocation).some(({ program, call }) => program.printsBlank?.(call));
}

export function deriveRedirects(does: Collector): void {
  const { invocation } = does;
  for (const { mode, target } of invocation.redirects) {
    if (mode === "read") continue;
    does.write(target, mode === "replace" && printsBlank(invocation) ? "empty" : mode, { redirected: true });
    if (!isSocket(target.text)) continue;
    for (const file of [...filesRead(invocation), ...(invocation.stdin?.files ?? [])]) does.send(file);
  }
}

/** `sort f > f`: the file is emptied before it is read. A wrapper's redirects count for what it starts. */
export function deriveClobberedInputs(does: Collector): void {
  const { invocation } = does;
  const outputs: Word[] = [];
  for (let owner: Invocation | undefined = invocation; owner; owner = owner.parent) {
    for (const { mode, target } of owner.redirects) if (mode === "replace") outputs.push(target);
  }
  const described = describedCall(invocation);
  for (const word of described?.program.emptiesAtOnce?.(described.call) ?? []) outputs.push(word);
  if (outputs.length === 0 || invocation.machine !== "local") return;

  const key = (word: Word) => fileKey(word.marked, invocation.cwd);
  const inputs = new Set([...filesInUse(invocation).map(key), ...(invocation.stdin?.open ?? [])]);
  for (const word of outputs) {
    if (!inputs.has(key(word))) continue;
    const target = does.target(word);
    does.add({ kind: "write", invocation, target, mode: "replace", redirected: true, isInput: true });
  }
}
