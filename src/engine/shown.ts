import { wordFor } from "../model/operations.ts";
import { type Surroundings, targetOf, targetsOf } from "../model/placing.ts";
import type { Shown } from "../model/shown.ts";
import type { FileOperation } from "../model/subject.ts";
import { describedCall } from "../programs/look-up.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Stream, Word } from "../syntax/shell/word.ts";

function excerptOf(invocation: Invocation) {
  // `$(< file)`
  if (!invocation.name) return {};
  const described = describedCall(invocation);
  return described?.program.shows?.(described.call);
}

/**
 * The files in a line's output that passed only through programs which print their input. Any other only uses them.
 * `printers` has each command with the files that may be in its own output, in the order they run.
 */
export function shownByLine(
  output: Stream | undefined,
  printers: ReadonlyMap<Invocation, readonly Word[]>,
  around: Surroundings,
): Shown[] {
  if (!output?.files) return [];
  const readers = new Map<Word, Invocation[]>(output.files.map((file) => [file, []]));
  for (const [invocation, files] of printers) for (const file of files) readers.get(file)?.push(invocation);
  return [...readers].flatMap(([file, chain]) => {
    const [invocation] = chain;
    const excerpts = chain.flatMap((each) => excerptOf(each) ?? []);
    if (!invocation || excerpts.length < chain.length) return [];
    return targetsOf(file, invocation, around).map((target) => ({ target, invocation, excerpts }));
  });
}

/** The files that a tool reads. Its call has one invocation. */
export function shownByTool(
  operations: readonly FileOperation[],
  [invocation]: readonly Invocation[],
  around: Surroundings,
): Shown[] {
  return operations.flatMap((operation) => {
    if (operation.action !== "read" || !invocation) return [];
    const { path, isGlob, excerpt = {} } = operation;
    const word = wordFor(path, around.home);
    const target = targetOf(isGlob && /[*?]/.test(path) ? { ...word, kind: "glob" } : word, invocation, around);
    return { target, invocation, excerpts: [excerpt] };
  });
}
