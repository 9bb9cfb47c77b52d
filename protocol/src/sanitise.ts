import type { Reply } from "./schemas.ts";

export const MESSAGE_LIMIT = 2000;
export const SUGGESTION_LIMIT = 1000;

const codePoint = (character: string) => `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`;

function toAscii(text: string): string {
  return (
    text
      // biome-ignore lint/suspicious/noControlCharactersInRegex: these are colour and cursor sequences
      .replace(/\x1b\[[0-?]*[ -/]*[@-~]/g, "")
      .replace(/\r\n?/g, "\n")
      .replace(/[\t\u00a0]/g, " ")
      .replace(/[‘’]/g, "'")
      .replace(/[“”]/g, '"')
      .replace(/[‐-―]/g, "-")
      .replace(/…/g, "...")
      .replace(/[^\n -~]/gu, codePoint)
  );
}

/** The terminal shows other characters as `_`, so they are spelled in ASCII here. */
export function safeMessage(message: string): string {
  const text = /[^\n -~]/.test(message) ? toAscii(message.slice(0, 10 * MESSAGE_LIMIT)) : message;
  return text.length > MESSAGE_LIMIT ? `${text.slice(0, MESSAGE_LIMIT - 3)}...` : text;
}

/** The terminal drops characters that it dislikes, which makes another command: `rm café/` becomes `rm caf/`. */
export function safeSuggestion(suggestion: string): string | undefined {
  const line = suggestion.trim();
  return line.length <= SUGGESTION_LIMIT && /^[ -~]+$/.test(line) ? line : undefined;
}

/** A reply that the terminal will show exactly as it stands, with the protocol's fields only. */
export function safeReply({ verdict, message, suggestion }: Reply): Reply {
  const reply: Reply = { verdict };
  const line = typeof suggestion === "string" && safeSuggestion(suggestion);
  if (message) reply.message = safeMessage(String(message));
  if (line) reply.suggestion = line;
  return reply;
}
