// What a command does to the variables of those that follow it, or that it starts.

import type { Invocation } from "../../syntax/shell/invocation.ts";
import { filesWithin, revealed, type Word } from "../../syntax/shell/word.ts";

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
  return LOAD_DOTENV.includes(program) ? args.filter((_, at) => /^-[ef]$/.test(args[at - 1]?.text ?? "")) : [];
}

/** After such a command, a variable may have a value that the line does not show. */
export function hidesVariables({ program, args }: Invocation): boolean {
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
