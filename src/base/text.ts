/** At most `kept` characters, with dots behind them if there were more. */
export const cutAfter = (text: string, kept: number): string =>
  text.length > kept ? `${text.slice(0, kept)}...` : text;

/** At most `width` characters, the dots included. */
export const cutToFit = (text: string, width: number): string =>
  text.length > width ? cutAfter(text, width - 3) : text;

/** Control and direction characters, line separators, and the stand-ins for bytes that are not UTF-8. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}\p{Co}]/gu;

/** Names are other people's text: none may move the cursor, start a line, or reorder what is shown. */
export const printable = (text: string): string =>
  text.replace(UNPRINTABLE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

/** On one line, and unable to steer the terminal that shows it. */
export const oneLine = (text: string): string => printable(text.replaceAll("\n", "\\n"));
