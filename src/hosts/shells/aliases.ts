import type { ShellRequest } from "./request.ts";

/** Quoted text, an escape, a comment, a separator, blanks, a redirection's sign, or a run of other characters. */
const TOKEN = /'[^']*'?|"(?:\\.|[^"\\])*"?|\\.?|(?<!\S)#[^\n]*|[;&|()\n]|[^\S\n]+|[<>]+|[^\s;&|()<>'"\\]+/gs;
const BEFORE_COMMAND = [
  ...[";", "&", "|", "(", "\n", "{", "!"],
  ...["if", "then", "elif", "else", "while", "until", "do", "time"],
];

type Aliases = Pick<ShellRequest, "aliases" | "globalAliases">;

/** The text with its aliases put in. `inUse` are those whose text this is: an alias is not expanded inside itself. */
export function withAliases(text: string, known: Aliases, inUse: readonly string[] = [], atCommand = true): string {
  if (known.aliases.size + known.globalAliases.size === 0) return text;
  let startsCommand = atCommand;
  return text.replace(TOKEN, (token, at: number) => {
    if (token !== "\n" && token.trim() === "") return token;
    const isCommand = startsCommand;
    const mayBeAlias = !/['"\\]/.test(text.charAt(at - 1) + text.charAt(at + token.length)) && !inUse.includes(token);
    const ordinary = isCommand ? known.aliases.get(token) : undefined;
    const alias = mayBeAlias ? (ordinary ?? known.globalAliases.get(token)) : undefined;
    const isAssignment = isCommand && /^\w+=/.test(token);
    // As in the shells, an alias that ends in a blank has the next word expanded too.
    startsCommand = BEFORE_COMMAND.includes(token) || isAssignment || /[ |;&]$/.test(alias ?? "");
    return alias === undefined ? token : withAliases(alias, known, [...inUse, token], isCommand);
  });
}
