// What a command does to the variables of those that follow it, or that it starts.

import type { Invocation } from "../../syntax/shell/invocation.ts";
import { filesWithin, revealed, textsOf, type Word } from "../../syntax/shell/word.ts";

/** Gives a variable's value, empty for one that it removes, or undefined if it leaves it alone. */
export type VariableSource = (name: string) => string | undefined;

export const IN_SAME_SHELL = ["source", ".", "eval", "builtin", "command"];
const EXPORTS = ["export", "declare", "typeset"];
/** These hand their command variables that the line does not show. */
export const CHANGE_ENVIRONMENT = [
  ...["sudo", "doas", "su"],
  ...["direnv", "mise", "doppler", "infisical", "op", "railway", "aws-vault"],
  ...["saml2aws", "berglas", "sops", "kubie", "envdir", "envchain"],
];
export const LOAD_DOTENV = ["dotenv", "dotenv-cli", "dotenvx", "env-cmd"];

/** The files of variables that a command loads: `. ./.env`, `export $(cat .env)`, `dotenv -e .env.ci ...`. */
export function loadedFiles({ program, args }: Invocation): readonly Word[] {
  if (program === "source" || program === ".") return args.slice(0, 1);
  if (program === "export" || program === "env") return filesWithin(args) ?? [];
  const own = args.slice(0, textsOf(args).includes("--") ? textsOf(args).indexOf("--") : undefined);
  return LOAD_DOTENV.includes(program) ? own.filter((_, at) => /^-[ef]$/.test(own[at - 1]?.text ?? "")) : [];
}

/** `dotenv -e .env.test -- COMMAND`, with no other option, adds from its files the variables that are not set. */
export function onlyFillsGaps({ program, args }: Invocation): boolean {
  const own = args.slice(0, Math.max(textsOf(args).indexOf("--"), 0));
  const isFileOption = (word: Word, at: number) => (at % 2 === 0 ? word.text === "-e" : word.kind === "literal");
  return ["dotenv", "dotenv-cli"].includes(program) && own.length > 0 && own.every(isFileOption);
}

/** After such a command, a variable may have a value that the line does not show. */
export function hidesVariables(invocation: Invocation): boolean {
  const { program, args } = invocation;
  if (onlyFillsGaps(invocation)) return false;
  if (program === "env" || program === "export")
    return args.some(({ marked, text }) => /^-i?$/.test(text) || !/^[\w-]/.test(marked));
  return ["source", ".", "eval", ...LOAD_DOTENV].includes(program);
}

/** The variables that a command sets or removes for the commands behind it. */
export function setBy(
  { program, args, name: programName, assignments }: Invocation,
  isExported: (name: string) => boolean,
): VariableSource {
  return (name) => {
    const names = (word: Word, at: number) =>
      word.text === name && (program === "unset" || args[at - 1]?.text === "-u");
    if ((program === "unset" || program === "env") && args.some(names)) return "";
    if (!programName) return isExported(name) ? revealed(assignments.get(name)) : undefined;
    const assignment = EXPORTS.includes(program) ? args.findLast(({ text }) => text.startsWith(`${name}=`)) : undefined;
    return revealed(assignment)?.slice(name.length + 1);
  };
}
