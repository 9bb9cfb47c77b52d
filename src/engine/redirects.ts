import { fileKey, isSocket } from "../base/paths.ts";
import type { Collector } from "../model/collector.ts";
import { filesRead } from "../programs/look-up.ts";
import { parseOptions } from "../syntax/options.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Word } from "../syntax/shell/word.ts";
import { textsOf } from "../syntax/shell/word.ts";

function printsNothing({ program, name, args, stdin }: Invocation): boolean {
  if (!name) return stdin === undefined;
  const text = textsOf(args).join(" ");
  if (program === "cat") return text === "/dev/null";
  return program === ":" || program === "true" || (/^(?:echo|printf)$/.test(program) && /^(?:-n ?)?$/.test(text));
}

export function deriveRedirects(does: Collector): void {
  const { invocation } = does;
  for (const { mode, target } of invocation.redirects) {
    if (mode === "read") continue;
    does.write(target, mode === "replace" && printsNothing(invocation) ? "empty" : mode, { redirected: true });
    if (!isSocket(target.text)) continue;
    for (const file of [...filesRead(invocation), ...(invocation.stdin?.files ?? [])]) does.send(file);
  }
}

// Their arguments may look like file names without being read from this folder.
const TAKES_NAMES =
  /^(?:echo|printf|ls|find|curl|wget|ssh|git|gh|svn|hg|openssl|docker|podman|kubectl|adb|dig|whois|host|ping|nslookup|nmap|man|make|unzip|tar|zip|hdfs|aws|sudo|grep|rg|tee)$/;

function filesInUse(invocation: Invocation): readonly Word[] {
  const read = filesRead(invocation);
  if (read.length > 0 || TAKES_NAMES.test(invocation.program)) return read;
  return invocation.args.filter(
    ({ text }, at, args) =>
      /\.[a-z]\w*$/i.test(text) && !/^-+(?:o|out|excl|ignore|name)/.test(args[at - 1]?.text ?? ""),
  );
}

/** `sort f > f`: the file is emptied before it is read. A wrapper's redirects count for what it starts. */
export function deriveClobberedInputs(does: Collector): void {
  const { invocation } = does;
  const outputs: Word[] = [];
  for (let owner: Invocation | undefined = invocation; owner; owner = owner.parent) {
    for (const { mode, target } of owner.redirects) if (mode === "replace") outputs.push(target);
  }
  if (invocation.program === "tee") {
    const { flags, operands } = parseOptions(invocation.args, "a|append");
    if (!flags.has("append")) for (const word of operands) outputs.push(word);
  }
  if (outputs.length === 0 || invocation.machine !== "local") return;

  const key = (word: Word) => fileKey(word.marked, invocation.cwd);
  const inputs = new Set([...filesInUse(invocation).map(key), ...(invocation.stdin?.open ?? [])]);
  for (const word of outputs) {
    if (!inputs.has(key(word))) continue;
    const target = does.target(word);
    does.add({ kind: "write", invocation, target, mode: "replace", redirected: true, isInput: true });
  }
}
