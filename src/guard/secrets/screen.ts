// biome-ignore-start lint/suspicious/noControlCharactersInRegex: removing them is the point
const ESCAPE_SEQUENCE = /\x1b[\]PX^_][^\x07\x1b\n]*|(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]?|\x1b[ -/]*[0-~]?/g;
const INVISIBLE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\p{Cf}]/gu;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: removing them is the point

/** What a person would see of terminal output: no escape sequences, control characters or invisible marks. */
export const visibleText = (output: string): string => output.replace(ESCAPE_SEQUENCE, "").replace(INVISIBLE, "");

const NARROWEST_WINDOW = 20;

/** We are not told the window's width, but no row is longer than a wrapped one. */
export const widthOf = (screen: string): number =>
  screen.split("\n").reduce((width, { length }) => Math.max(width, length), NARROWEST_WINDOW);

/** The screen without the echo of the line that is being judged, so that it ends with that line's prompt. */
export function withoutEcho(screen: string, line: string): string {
  let end = screen.length;
  for (const character of [...line.replace(/\s/g, "")].reverse()) {
    while (/\s/.test(screen.charAt(end - 1))) end--;
    if (!screen.endsWith(character, end)) return screen;
    end -= character.length;
  }
  return screen.slice(0, end);
}
