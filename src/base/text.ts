/** At most `kept` characters, with dots behind them if there were more. */
export const cutAfter = (text: string, kept: number): string =>
  text.length > kept ? `${text.slice(0, kept)}...` : text;

/** At most `width` characters, the dots included. */
export const cutToFit = (text: string, width: number): string =>
  text.length > width ? cutAfter(text, width - 3) : text;

/** On one line, and unable to steer the terminal that shows it. */
export const oneLine = (text: string): string =>
  text
    .replaceAll("\n", "\\n")
    .replace(/[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
