import { writeAll } from "@secondlook/protocol/stdio";
import { cutAfter } from "../../base/text.ts";
import type { FinalAnswer } from "../types.ts";

export type Choice = "run" | "suggestion" | "cancel";

const SHOWN_CHARACTERS = 400;
/** Starts below the cursor, and wipes what the line editor has drawn there. */
const FRESH_LINE = "\n\x1b[J";

/** Spells out control and direction characters, which could redraw or reorder the prompt. */
const asText = (text: string) =>
  text.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

const indented = (text: string) => asText(text).replace(/^/gm, "  ");

/** The line editor may have the terminal in raw mode. */
const forTerminal = (text: string) => text.replaceAll("\n", "\r\n");

/** Never throws: to the shell a crash means "run it", and closing the window at a question must not. */
function print(text: string): void {
  try {
    writeAll(2, forTerminal(text));
  } catch {
    // The terminal has gone.
  }
}

export function showNote({ message }: FinalAnswer): void {
  print(`${FRESH_LINE}secondlook: ${asText(message ?? "")}`);
}

/** Asks the person what to do about a flagged line. Any key that is not on offer cancels. */
export async function choose(command: string, { verdict, message, suggestion }: FinalAnswer): Promise<Choice> {
  const offers: Choice[] = [];
  if (verdict === "ask") offers.push("run");
  if (suggestion) offers.push("suggestion");
  const shown = cutAfter(command, SHOWN_CHARACTERS);
  const text = [
    `${FRESH_LINE}${verdict === "ask" ? "secondlook asks about" : "Blocked by secondlook"}:`,
    indented(shown),
    asText(message ?? ""),
    ...(suggestion ? ["Suggestion:", indented(suggestion)] : []),
  ].join("\n");

  if (offers.length === 0) {
    print(text);
    return "cancel";
  }
  const labels = { run: "[r] run", suggestion: "[s] use the suggestion", cancel: "[c] cancel" };
  const keys = [...offers, "cancel" as const].map((offer) => labels[offer]).join("  ");
  try {
    const { readKey } = await import("./read-key.ts");
    const key = readKey(forTerminal(`${text}\n${keys} `));
    return offers.find((offer) => offer[0] === key.toLowerCase()) ?? "cancel";
  } catch (error) {
    print(`${text}\nCancelled, as there is no way to ask: ${(error as Error).message}`);
    return "cancel";
  }
}
