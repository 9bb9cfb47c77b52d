import { PLAIN_WORDS } from "../../base/secrets/names.ts";
import { visibleText, widthOf } from "./screen.ts";

const SECRET_WORD = new RegExp(
  [...PLAIN_WORDS, "(?:verification|authentication|security|recovery|time|mfa|2fa)code"].join("|"),
  "i",
);
const SECRET_ABBREVIATION = /PIN|OTP/;
const PROMPT_END = /[:?：](?:\*|<U\+[^>]*>)*$/;

/** Wrapping adds line breaks and may drop spaces, so neither counts. */
const squeeze = (text: string) => text.replace(/\s+/g, "");

/** The terminal spells out other characters as `<U+00E9 LATIN…>`, so only ASCII can be compared. */
const comparable = (text: string) => squeeze(text).replace(/<U\+[^<>]{0,100}>|[^!-~]/g, "");

/** The end of the screen, with room for the line's echo. */
const screenEnd = (line: string, transcript: string) => visibleText(transcript.slice(-(line.length * 60 + 4096)));

/** Does the transcript end with the line, as it does for everything but hidden input? */
export function isEchoed(line: string, transcript: string): boolean {
  const [typed, screen] = [comparable(line), screenEnd(line, transcript)];
  if (typed === "") return squeeze(screen).endsWith(squeeze(line));
  return comparable(screen).endsWith(typed);
}

/** The rows that hold the prompt which the line answers. */
function promptRows(line: string, transcript: string): string[] {
  const screen = screenEnd(line, transcript).trimEnd();
  // A hidden answer's prompt may be wrapped over two rows.
  if (!isEchoed(line, transcript)) return screen.split("\n").slice(-2);
  let end = screen.length;
  for (let left = squeeze(line).length; left > 0 && end > 0; end--) if (/\S/.test(screen.charAt(end - 1))) left--;
  return screen.slice(0, end).split("\n").slice(-1);
}

function asksForSecret(rows: readonly string[]): boolean {
  const prompt = squeeze(rows.join("")).slice(-300);
  return PROMPT_END.test(prompt) && (SECRET_WORD.test(prompt) || SECRET_ABBREVIATION.test(prompt));
}

/** Is the line typed at a prompt for a password, passphrase, token or one-time code, echoed or not? */
export const answersPasswordPrompt = (line: string, transcript: string): boolean =>
  asksForSecret(promptRows(line, transcript));

/**
 * Is it certain that a program reads the line as a password, so that it will not run? A missing echo does not show
 * that: it may be late, or turned off in a shell. The cursor must also still stand behind a prompt for a password.
 */
export function isCertainlyPassword(line: string, transcript: string): boolean {
  const screen = screenEnd(line, transcript);
  const rows = screen.split("\n");
  const [above = "", last = ""] = [rows.at(-2), rows.at(-1)];
  const isWrapped = above.length === widthOf(screen) && !PROMPT_END.test(squeeze(above));
  return !isEchoed(line, transcript) && asksForSecret(isWrapped ? [above, last] : [last]);
}

/** Does the transcript show that the line must be kept secret? An empty transcript shows nothing. */
export const isHiddenInput = (line: string, transcript: string): boolean =>
  transcript.trim() !== "" && (!isEchoed(line, transcript) || answersPasswordPrompt(line, transcript));
