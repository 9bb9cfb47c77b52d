import { forEachChild, parse, type SyntaxNode } from "unbash";

/** How far a statement has got. */
export interface Progress {
  /** The program will wait for more lines. */
  readonly isOpen: boolean;
  /** The part that can run without our seeing another line. The terminal does not send us blank ones. */
  readonly runs: string;
}

export const finished = (text: string): Progress => ({ isOpen: false, runs: text });

/** Longer text is pasted, not typed, and is not worth parsing twice. */
const LONGEST = 20_000;
const MAY_BE_OPEN = /['"`\\({]|<<|[|&]\s*$|\b(?:for|while|until|if|case|select)\b/;
const WANTS_MORE = /^(?:unterminated|expected (?:command|'\S+' to close))/;
/** zsh and fish have complete loops without these, and in other languages `name()` is a call. */
const WANTS_KEYWORD = /^expected (?:'(?:do|then|in)'$|compound command)/;

function hasOpenHeredoc(root: SyntaxNode): boolean {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === "HereDoc" && !node.closing) return true;
    forEachChild(node, (child) => pending.push(child));
  }
  return false;
}

/** Where shells might disagree on whether the text is complete, all of it counts as running. */
export function shellProgress(text: string): Progress {
  if (text.length > LONGEST || !MAY_BE_OPEN.test(text)) return finished(text);
  const continues = /(?<!\\)(?:\\\\)*\\$/.test(text);
  const script = parse(text);
  const errors = script.errors?.map(({ message }) => message) ?? [];
  if (errors.some((error) => !WANTS_MORE.test(error) && !WANTS_KEYWORD.test(error))) return finished(text);
  // In fish, a backslash can keep a quote from closing.
  const isCertain = !errors.some((error) => WANTS_KEYWORD.test(error)) && !text.includes("\\'");
  if (errors.length > 0) return { isOpen: true, runs: isCertain ? "" : text };
  if (text.includes("<<") && hasOpenHeredoc(script)) return { isOpen: true, runs: "" };
  return { isOpen: continues, runs: continues ? text.slice(0, -1) : text };
}
