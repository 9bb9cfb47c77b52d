import type { ShellName } from "../names.ts";
import { fromFish } from "./fish.ts";

/** Quoted text, an escape, a comment, a separator, blanks, or a run of other characters. */
const TOKEN = /'[^']*'?|"(?:\\.|[^"\\])*"?|\\.?|(?<!\S)#[^\n]*|[;&|()\n]|[^\S\n]+|[^\s;&|()'"\\]+/gs;
const BEFORE_COMMAND = /^([;&|(\n{!]|if|then|elif|else|while|until|do|time)$/;

function withAliases(text: string, aliases: ReadonlyMap<string, string>): string {
  let startsCommand = true;
  return text.replace(TOKEN, (token, at: number) => {
    if (token !== "\n" && token.trim() === "") return token;
    const isWholeWord = !/['"\\]/.test(text.charAt(at + token.length));
    const alias = startsCommand && isWholeWord ? aliases.get(token) : undefined;
    const isAssignment = startsCommand && /^\w+=/.test(token);
    // As in the shells, an alias that ends in a blank has the next word expanded too.
    startsCommand = BEFORE_COMMAND.test(token) || isAssignment || alias?.endsWith(" ") === true;
    return alias === undefined ? token : withAliases(alias, new Map([...aliases].filter(([name]) => name !== token)));
  });
}

/** Turns fish's syntax into what the engine reads, and puts in the aliases, given as name, text, name, text... */
export function asShellWillRun(typed: string, shell: ShellName, aliasFields: readonly string[]): string {
  const text = shell === "fish" ? fromFish(typed) : typed;
  const aliases = new Map<string, string>();
  for (let at = 1; at < aliasFields.length; at += 2) aliases.set(aliasFields[at - 1] ?? "", aliasFields[at] ?? "");
  return aliases.size > 0 ? withAliases(text, aliases) : text;
}
