import type { Invocation } from "../syntax/shell/invocation.ts";

/**
 * Whether what parses as a command was meant for an interpreter or a chat, and only starts with a program's name:
 * `mv = total / count`, `rm <- x * 2`, `shutdown the server when the tests end`.
 */
export function onlyLooksLikeCommand({ parent, name, args, redirects }: Invocation): boolean {
  const first = args[0]?.text ?? "";
  const isAssignment = /^[-+*/:]?=$/.test(first) || (redirects[0]?.mode === "read" && redirects[0].target.text === "-");
  const isSentence = /^(?:the|this|that|is|was|did|does)(?:n'?t)? /.test(args.length > 1 ? `${first} ` : first);
  if (parent || !name || !(isAssignment || isSentence)) return false;
  return isAssignment
    ? !args.some(({ text }) => /^-+[a-z]|^\/./i.test(text)) && redirects.every(({ mode }) => mode === "read")
    : args.every(({ text }) => /^\w[\w ,']*[.?!]?$/.test(text)) && redirects.length === 0;
}
