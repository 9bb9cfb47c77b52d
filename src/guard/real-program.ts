import { existsSync } from "node:fs";
import { isProgram } from "../base/os/programs.ts";
import { from } from "../base/paths.ts";
import type { Analysis } from "../model/analysis.ts";
import type { Caller } from "../model/caller.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";

const MOST_IN_ONE_WORD = 16;
const BUILTINS = [
  ...[".", ":", "source", "cd", "pushd", "popd", "eval", "exec", "export", "declare", "local"],
  ...["alias", "unalias", "set", "unset", "trap", "umask", "ulimit", "history", "fc"],
];

export const isOneWord = (line: string): boolean => !/\s/.test(line.trim());

export function isRealProgram({ name }: Invocation, { cwd }: Analysis, { env }: Caller): boolean {
  if (name?.kind !== "literal") return false;
  const { text } = name;
  if (!text.includes("/")) return BUILTINS.includes(text) || isProgram(text, env);
  return /^\.\.?\//.test(text) || existsSync(from(cwd, text));
}

/** A command starts with a program, and a password does not. A program that `isKnown` need not be installed. */
export function startsWithProgram(analysis: Analysis, caller: Caller, isKnown?: (program: string) => boolean): boolean {
  const typed = analysis.invocations.filter(({ parent }) => !parent);
  // `w&Xy9` starts with the program `w`, but is one word to whoever typed it.
  const start = isOneWord(analysis.line)
    ? typed.slice(0, MOST_IN_ONE_WORD)
    : typed.filter(({ name }) => name).slice(0, 1);
  return start.length > 0 && start.every((each) => isKnown?.(each.program) || isRealProgram(each, analysis, caller));
}
