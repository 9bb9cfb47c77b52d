// Which program's prompt the cursor is at, and the lines that it has already been given.
import { type Reader, SHELL, TELLING_PROMPTS } from "./readers.ts";
import { entryOf, type Screen, type ScreenEntry } from "./screen.ts";

/** Keys that page, quit or answer, or two of any others. A line editor's redrawing can hide more of a line than that. */
const STRAY_KEYS = /^(?:[\sqynjkbg:\d]*|\S{1,2})$/i;

export interface Statement {
  readonly reader: Reader;
  /** The prompt at which it began. */
  readonly prompt: string;
  readonly earlier: readonly string[];
  /** The line as the program has it, without keys that the terminal has left in front. */
  readonly line: string;
  /** The screen's lines above it. */
  readonly above: readonly string[];
}

/** Undefined if what stands behind the prompt is not this line, so that the prompt may be mere output. */
function lineAt({ text }: ScreenEntry, typed: string, isEchoed: boolean): string | undefined {
  const shown = text.trim();
  if (shown === "") return typed;
  if (isEchoed) return undefined;
  // The echo can lag behind.
  if (typed.trimStart().startsWith(shown)) return typed;
  return typed.trimEnd().endsWith(shown) && STRAY_KEYS.test(typed.trimEnd().slice(0, -shown.length))
    ? shown
    : undefined;
}

/** Climbs from the cursor to the prompt at which the statement began. */
function findBeginning(reader: Reader, more: RegExp, { above }: Screen, line: string): Statement | undefined {
  const earlier: string[] = [];
  let wrapped = "";
  for (let at = above.length - 1; at >= 0; at--) {
    const row = above[at] ?? "";
    const further = entryOf(row, more);
    const entry = further ?? entryOf(row, reader.prompt);
    if (entry) earlier.unshift(entry.text + wrapped);
    wrapped = entry ? "" : row + wrapped;
    if (entry && !further) return { reader, prompt: entry.prompt, earlier, line, above: above.slice(0, at) };
  }
  return undefined;
}

function continued(reader: Reader, more: RegExp | undefined, screen: Screen, typed: string): Statement | undefined {
  const entry = entryOf(screen.current, more);
  const line = entry && lineAt(entry, typed, screen.isEchoed);
  const statement = more && line !== undefined ? findBeginning(reader, more, screen, line) : undefined;
  // `> ` is also the prompt of many other programs.
  return statement && (reader !== SHELL || reader.progress(statement.earlier.join("\n")).isOpen)
    ? statement
    : undefined;
}

function begun(reader: Reader, { current, above, isEchoed }: Screen, typed: string): Statement | undefined {
  const entry = entryOf(current, reader.prompt);
  const line = entry && lineAt(entry, typed, isEchoed);
  return entry && line !== undefined ? { reader, prompt: entry.prompt, earlier: [], line, above } : undefined;
}

/** Its characters without the blanks, which wrapping adds and drops. A note holds this in place of the text. */
export const statementSize = (lines: readonly string[]): number => lines.join("").replace(/\s/g, "").length;

/** People can choose the prompt for further lines. It is told by the statement above it being the one left open. */
function continuedAtOwnPrompt(reader: Reader, screen: Screen, typed: string, open: readonly number[]) {
  const own = screen.current.trim() === "" ? /^ {2,}/ : new RegExp(`^${screen.current.replace(/\W/g, "\\$&")}`);
  const statement = continued(reader, own, screen, typed);
  // A prompt that only counts commands or shows the time is still the first line's.
  const isAnother = statement?.prompt.replace(/\d/g, "") !== screen.current.replace(/\d/g, "");
  return statement && isAnother && open.includes(statementSize(statement.earlier)) ? statement : undefined;
}

/** `open`: the sizes of the statements that the last line may have left unfinished. */
export function findStatement(
  readers: readonly Reader[],
  screen: Screen,
  typed: string,
  open: readonly number[],
): Statement | undefined {
  const first = (find: (reader: Reader) => Statement | undefined) => readers.map(find).find(Boolean);
  return (
    first((reader) => continued(reader, reader.more, screen, typed)) ??
    (open.length > 0 ? first((reader) => continuedAtOwnPrompt(reader, screen, typed, open)) : undefined) ??
    first((reader) => begun(reader, screen, typed))
  );
}

/** The commands that were typed to a shell, oldest first. Output often starts like a vague prompt: `# note`, `50% done`. */
export function commandsIn(lines: readonly string[], current: string): ScreenEntry[] {
  const isPrompt = (prompt: string) =>
    /^➜|[$❯] ?$/.test(prompt) ||
    TELLING_PROMPTS.some((pattern) => pattern.test(prompt)) ||
    prompt.replace(/\d/g, "") === current.replace(/\d/g, "");
  return lines.flatMap((line) => entryOf(line, SHELL.prompt) ?? []).filter(({ prompt }) => isPrompt(prompt));
}
