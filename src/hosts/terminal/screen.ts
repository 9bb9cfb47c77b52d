// A transcript as lines, each with the prompt that it starts with. Any of it may have been printed by a program, except
// the text right in front of the cursor.
import { visibleText, widthOf, withoutEcho } from "../../guard/secrets/screen.ts";
import { REPLS, SHELL } from "./readers.ts";

const MOST_READ = 40_000;
const LONGEST_PROMPT = 300;
const USUAL_WIDTH = 80;

/** How the terminal shows `é`: `<U+00E9 LATIN SMALL LETTER E WITH ACUTE>`. */
const SPELLED_OUT = /<\n?U\n?\+((?:\n?[\dA-F]){4,5})[^<>]{0,100}>/g;

/** A line of the screen, split behind its prompt. */
export interface ScreenEntry {
  readonly prompt: string;
  readonly text: string;
}

export function entryOf(line: string, pattern: RegExp | undefined): ScreenEntry | undefined {
  const prompt = pattern?.exec(line.slice(0, LONGEST_PROMPT))?.[0];
  return prompt === undefined ? undefined : { prompt, text: line.slice(prompt.length) };
}

/** A prompt or an error message. The end of a wrapped line could pass for a vaguer prompt, such as `ject$ `. */
const startsAfresh = (row: string) =>
  /^(?:[$#] |[\w-]+: |\[?[\w.-]+@[\w.-]+[: ].*[$#%>](?: |$))/.test(row.slice(0, LONGEST_PROMPT)) ||
  [SHELL.more, ...REPLS.flatMap(({ prompt, more, isPromptCommon }) => (isPromptCommon ? [] : [prompt, more]))].some(
    (pattern) => entryOf(row, pattern),
  );

/** The longest row may just be a long command. It shows the window's width if it has an equal, or is as long as is usual. */
const showsWidth = (screen: string, width: number) =>
  width >= USUAL_WIDTH || new Set(screen.split("\n").filter(({ length }) => length === width)).size > 1;

function unwrap(rows: readonly string[], screen: string): string[] {
  const width = widthOf(screen);
  const isWidthKnown = showsWidth(screen, width);
  const lines: string[] = [];
  rows.forEach((row, at) => {
    const above = rows[at - 1] ?? "";
    // The terminal may have dropped a blank from the end of the row above.
    const mayGoOn = above.length >= width - 1 && (row !== "" || above.length === width) && !startsAfresh(row);
    const isWrapped = mayGoOn && (isWidthKnown || (at === rows.length - 1 && !entryOf(above, SHELL.prompt)));
    lines.push(isWrapped ? `${lines.pop()}${" ".repeat(width - above.length)}${row}` : row);
  });
  return lines;
}

export interface Screen {
  /** The lines above the cursor's, oldest first. */
  readonly above: readonly string[];
  /** The cursor's line, without the typed line's echo if that is whole. */
  readonly current: string;
  readonly isEchoed: boolean;
}

export function readScreen(transcript: string, typed: string): Screen {
  const shown = visibleText(transcript.slice(-MOST_READ)).replace(SPELLED_OUT, (_, digits: string) =>
    String.fromCodePoint(Number.parseInt(digits.replaceAll("\n", ""), 16)),
  );
  const before = withoutEcho(shown, typed);
  const above = unwrap(before.split("\n"), shown);
  const current = above.pop() ?? "";
  return { above, current, isEchoed: before !== shown };
}
