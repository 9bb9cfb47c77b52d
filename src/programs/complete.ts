import type { Invocation } from "../syntax/shell/invocation.ts";
import { soleHole, type Word } from "../syntax/shell/word.ts";
import { everydayKindOf } from "./harmless.ts";
import { commandOf, describedCall, onlyReads } from "./look-up.ts";
import { ownArguments } from "./only-reads.ts";
import { swapsPrograms } from "./shell/variables.ts";

const SYSTEM_PROGRAM = /^(\/usr(\/local)?|\/opt\/homebrew)?\/s?bin\/[^/]+$/;

/** Named so that the shell finds the usual program: `ls` and `/bin/ls`, but not `./ls`. */
export const isUsualProgram = ({ name }: Invocation): boolean =>
  name?.kind === "literal" && (!name.text.includes("/") || SYSTEM_PROGRAM.test(name.text));

/** An unknown value could be any option. What `find` lists starts with its root. */
export const mayBeAnyOption = (word: Word, { parent }: Invocation): boolean =>
  word.kind === "unknown" && !soleHole(word)?.isPipe && !(parent?.program === "find" && word.text === "{}");

export const onlyAsksAboutItself = ({ args }: Invocation): boolean =>
  args.length === 1 && ["--help", "--version"].includes(args[0]?.text ?? "");

/** Whether a command changes no file but through its effects and the commands that it starts. */
export function isComplete(invocation: Invocation): boolean {
  if ([...invocation.assignments].some(([name, value]) => swapsPrograms(name, value))) return false;
  if (!invocation.name) return true;
  const described = isUsualProgram(invocation) && describedCall(invocation);
  if (!described) return false;
  const { program, call } = described;
  if (program.onlyReads === true || program.isComplete === true) return true;
  if (ownArguments(call, commandOf(program)).some((word) => mayBeAnyOption(word, invocation))) return false;
  if (onlyAsksAboutItself(invocation) || everydayKindOf(invocation) === "query") return true;
  return onlyReads(invocation) || program.isComplete?.(call) === true;
}
