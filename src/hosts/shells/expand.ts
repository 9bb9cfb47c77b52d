import type { ShellName } from "../names.ts";

/** Quoted text, an escape, a comment, a separator, blanks, or a run of other characters. */
const TOKEN = /'[^']*'?|"(?:\\.|[^"\\])*"?|\\.?|(?<!\S)#[^\n]*|[;&|()\n]|[^\S\n]+|[^\s;&|()'"\\]+/gs;
const BEFORE_COMMAND = /^([;&|(\n{!]|if|then|elif|else|while|until|do|time)$/;

/** fish's keywords, as POSIX text that starts the same commands. */
function fishKeyword(word: string): string | undefined {
  if (/^(and|or|not|begin|if|else|while|end)$/.test(word)) return "";
  return /^(for|function|switch|case)$/.test(word) ? `: ${word}` : undefined;
}

function expand(text: string, isFish: boolean, aliases: ReadonlyMap<string, string>): string {
  let startsCommand = true;
  return text.replace(TOKEN, (token, at: number) => {
    if (token !== "\n" && token.trim() === "") return token;
    const alias = startsCommand ? aliases.get(token) : undefined;
    const keyword = startsCommand && isFish ? fishKeyword(token) : undefined;
    const isPrefix = startsCommand && /^\w+=/.test(token);
    // As in the shells, an alias that ends in a blank has the next word expanded too.
    startsCommand = BEFORE_COMMAND.test(token) || isPrefix || keyword === "" || alias?.endsWith(" ") === true;
    if (alias !== undefined) return expand(alias, isFish, new Map([...aliases].filter(([name]) => name !== token)));
    if (isFish && token === "(" && text[at - 1] !== "$") return "$(";
    return keyword ?? token;
  });
}

/** Puts in the aliases, given as name, text, name, text..., and turns fish's syntax into what the engine reads. */
export function asShellWillRun(text: string, shell: ShellName, aliasFields: readonly string[]): string {
  const aliases = new Map<string, string>();
  for (let at = 1; at < aliasFields.length; at += 2) aliases.set(aliasFields[at - 1] ?? "", aliasFields[at] ?? "");
  return aliases.size > 0 || shell === "fish" ? expand(text, shell === "fish", aliases) : text;
}
