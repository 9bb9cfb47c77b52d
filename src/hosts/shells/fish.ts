const AT_COMMAND = String.raw`(?<=(?:^|[;&|(\n])[ \t]{0,99})`;

/** fish's own syntax, each with POSIX text that starts the same commands. The first two keep data as it is. */
const TRANSLATIONS: readonly [pattern: string, translate: (text: string) => string][] = [
  [String.raw`'(?:\\.|[^'\\])*'?`, (text) => text.replace(/\\(['\\])/g, (_, kept) => (kept === "'" ? "'\\''" : kept))],
  [String.raw`"(?:\\.|[^"\\])*"?|\\.|(?<!\S)#[^\n]*`, (text) => text],
  [String.raw`\$?\(`, () => "$("],
  [String.raw`;[ \t]*and(?:[ \t]+not)?(?=\s)`, () => " &&"],
  [String.raw`${AT_COMMAND}(?:(?:and|or|not|begin|if|else|while)[ \t]+){1,9}(?=[^\s;|)])`, () => ""],
  [String.raw`${AT_COMMAND}(?:begin|else|end|for|function|switch|case)(?![^\s;|)])`, (keyword) => `: ${keyword}`],
];

export function fromFish(line: string): string {
  const anyOfThem = new RegExp(TRANSLATIONS.map(([pattern]) => `(${pattern})`).join("|"), "gs");
  return line.replace(anyOfThem, (text, ...groups) => TRANSLATIONS[groups.indexOf(text)]?.[1](text) ?? text);
}

/** Unlike in a POSIX shell, a backslash is special inside fish's single quotes. */
export const quoteForFish = (word: string): string => `'${word.replace(/['\\]/g, "\\$&")}'`;
