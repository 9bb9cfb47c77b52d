import { writeAll } from "@secondlook/protocol/stdio";
import { cutAfter, printable } from "../../base/text.ts";
import type { FinalAnswer } from "../types.ts";

/** Each is chosen by its first letter. */
const LABELS = { run: "run", always: "always, in this folder", suggestion: "use the suggestion", cancel: "cancel" };
export type Choice = keyof typeof LABELS;

const SHOWN_CHARACTERS = 400;
const NARROWEST_WINDOW = 20;
/** Starts below the cursor, and wipes what the line editor has drawn there. */
const FRESH_LINE = "\n\x1b[J";

/** As few rows as hold the parts, each ending in its blanks. A part that is too long gets a row to itself. */
function fill(parts: readonly string[], columns: number, indent = "", furtherIndent = indent): string[] {
  const rows = [indent];
  for (const part of parts) {
    const row = rows.pop() ?? "";
    const isFull = columns >= NARROWEST_WINDOW && row.trim() !== "" && (row + part).trimEnd().length >= columns;
    rows.push(...(isFull ? [row.trimEnd(), furtherIndent + part] : [row + part]));
  }
  return rows;
}

/** Wraps between words, and spells out the characters that could redraw or reorder the prompt. */
export const rowsOf = (text: string, columns: number, ...indents: string[]): string[] =>
  text
    .split("\n")
    .flatMap((line) => fill(printable(line.replaceAll("\t", " ")).split(/(?<= )(?! )/), columns, ...indents));

/** The line editor may have the terminal in raw mode. */
const forTerminal = (rows: readonly string[]) => (FRESH_LINE + rows.join("\n")).replaceAll("\n", "\r\n");

/** Never throws: to the shell a crash means "run it", and closing the window at a question must not. */
function print(rows: readonly string[]): void {
  try {
    writeAll(2, forTerminal(rows));
  } catch {
    // The terminal has gone.
  }
}

export const showNote = (note: string, columns: number): void => print(rowsOf(`secondlook: ${note}`, columns));

/** Asks the person what to do about a flagged line. Any key that is not on offer cancels. */
export async function choose(command: string, answer: FinalAnswer, columns: number): Promise<Choice> {
  const { verdict, message = "", suggestion, always } = answer;
  const offers: Choice[] = [];
  if (verdict === "ask") offers.push("run");
  if (verdict === "ask" && always) offers.push("always");
  if (suggestion) offers.push("suggestion");
  // The rest of a wrapped command stands further in than a new line of it.
  const asCommand = (text: string) => rowsOf(text, columns, "  ", "      ");
  const rows = [
    verdict === "ask" ? "secondlook asks about:" : "Blocked by secondlook:",
    ...asCommand(cutAfter(command, SHOWN_CHARACTERS)),
    ...rowsOf(message, columns),
    ...(suggestion ? ["Suggestion:", ...asCommand(suggestion)] : []),
  ];

  if (offers.length === 0) {
    print(rows);
    return "cancel";
  }
  const keys = [...offers.map((offer) => `[${offer[0]}] ${LABELS[offer]}  `), `[c] ${LABELS.cancel} `];
  try {
    const { readKey } = await import("./read-key.ts");
    const key = readKey(forTerminal([...rows, ...fill(keys, columns)]));
    return offers.find((offer) => offer[0] === key.toLowerCase()) ?? "cancel";
  } catch (error) {
    print([...rows, ...rowsOf(`Cancelled, as there is no way to ask: ${(error as Error).message}`, columns)]);
    return "cancel";
  }
}
