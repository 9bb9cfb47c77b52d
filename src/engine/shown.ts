import { wordFor } from "../model/operations.ts";
import { type Surroundings, targetOf, targetsOf } from "../model/placing.ts";
import type { Shown } from "../model/shown.ts";
import type { FileOperation } from "../model/subject.ts";
import { describedCall, filesRead } from "../programs/look-up.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Stream, Word } from "../syntax/shell/word.ts";

function excerptOf(invocation: Invocation) {
  // `$(< file)`
  if (!invocation.name) return {};
  const described = describedCall(invocation);
  return described?.program.shows?.(described.call);
}

/** The files in a line's output that only passed through programs which print their input. Any other only uses them. */
export function shownByLine(output: Stream | undefined, all: readonly Invocation[], around: Surroundings): Shown[] {
  if (!output?.files) return [];
  const readers = new Map<Word, Invocation[]>(output.files.map((file) => [file, []]));
  const wrappers = new Set(all.map(({ parent }) => parent));
  for (const invocation of all.filter((each) => !wrappers.has(each))) {
    for (const file of [...filesRead(invocation), ...(invocation.stdin?.files ?? [])])
      readers.get(file)?.push(invocation);
  }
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
