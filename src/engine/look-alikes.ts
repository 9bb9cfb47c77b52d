import type { Invocation } from "../syntax/shell/invocation.ts";

const SENTENCE_OPENINGS = ["the", "this", "that", "is", "was", "did", "does"];

/**
 * Whether what parses as a command was meant for an interpreter or a chat, and only starts with a program's name:
 * `mv = total / count`, `rm <- x * 2`, `shutdown the server when the tests end`.
 */
export function onlyLooksLikeCommand({ parent, name, args, redirects }: Invocation): boolean {
  const first = args[0]?.text ?? "";
  if (parent || !name) return false;
  const isAssignment = /^[-+*/:]?=$/.test(first) || (redirects[0]?.mode === "read" && redirects[0].target.text === "-");
  if (isAssignment) {
    const hasOptionOrPath = args.some(({ text }) => /^-+[a-z]|^\/./i.test(text));
    return !hasOptionOrPath && redirects.every(({ mode }) => mode === "read");
  }
  // A quote such as that of "didn't" joins the words behind it into one argument.
  const [opening = "", ...rest] = first.split(" ");
  const isSentence = SENTENCE_OPENINGS.includes(opening.replace(/n'?t$/, "")) && (rest.length > 0 || args.length > 1);
  return isSentence && redirects.length === 0 && args.every(({ text }) => /^\w[\w ,']*[.?!]?$/.test(text));
}
