import { closeSync, constants, openSync, readSync, writeSync } from "node:fs";
import type { FinalAnswer } from "../types.ts";

export type Choice = "run" | "suggestion" | "cancel";

const SHOWN_CHARACTERS = 400;
/** Starts below the cursor, and wipes what the line editor has drawn there. */
const FRESH_LINE = "\n\x1b[J";

/** Spells out control and direction characters, which could redraw or reorder the prompt. */
const asText = (text: string) =>
  text.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

const indented = (text: string) => asText(text).replace(/^/gm, "  ");

function print(descriptor: number, text: string): void {
  writeSync(descriptor, text.replaceAll("\n", "\r\n"));
}

/** What was typed or pasted before the question showed is no answer to it. */
function discardTypedKeys(): void {
  const keys = openSync("/dev/tty", constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    while (readSync(keys, Buffer.alloc(4096)) > 0);
  } catch {
    // None are left.
  }
  closeSync(keys);
}

/** Shows `text` and waits for one key. Ctrl-C is a key like any other here. */
function readKey(text: string): string {
  const { ReadStream } = process.getBuiltinModule("node:tty");
  const modes = new ReadStream(openSync("/dev/tty", "r")).setRawMode(true);
  try {
    discardTypedKeys();
    const terminal = openSync("/dev/tty", "r+");
    print(terminal, text);
    // Room for a whole escape sequence, so that none of it is left for the shell.
    const key = Buffer.alloc(64);
    return key.toString("utf8", 0, readSync(terminal, key));
  } finally {
    modes.setRawMode(false);
  }
}

export function showNote({ message }: FinalAnswer): void {
  print(2, `${FRESH_LINE}secondlook: ${asText(message ?? "")}`);
}

/** Asks the person what to do about a flagged line. Any key that is not on offer cancels. */
export function choose(command: string, { verdict, message, suggestion }: FinalAnswer): Choice {
  const offers: Choice[] = [];
  if (verdict === "ask") offers.push("run");
  if (suggestion) offers.push("suggestion");
  const shown = command.length > SHOWN_CHARACTERS ? `${command.slice(0, SHOWN_CHARACTERS)}...` : command;
  const text = [
    `${FRESH_LINE}secondlook ${verdict === "ask" ? "asks about" : "blocked"}:`,
    indented(shown),
    asText(message ?? ""),
    ...(suggestion ? ["Suggestion:", indented(suggestion)] : []),
  ].join("\n");

  if (offers.length === 0) {
    print(2, text);
    return "cancel";
  }
  const labels = { run: "[r] run", suggestion: "[s] use the suggestion", cancel: "[c] cancel" };
  try {
    const key = readKey(`${text}\n${[...offers, "cancel" as const].map((offer) => labels[offer]).join("  ")} `);
    return offers.find((offer) => offer[0] === key.toLowerCase()) ?? "cancel";
  } catch {
    // There is no terminal to ask on.
    print(2, text);
    return "cancel";
  }
}
