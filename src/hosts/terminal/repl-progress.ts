// Whether a database client or an interpreter runs the text that it has been given, or waits for more.

import { tokenise } from "../../syntax/readers/sql/tokens.ts";
import { finished, type Progress } from "./shell-progress.ts";

export function sqlProgress(text: string): Progress {
  // `\c` and `\r` drop the statement. The other endings are the usual choices for MySQL's DELIMITER.
  if (/\\[cr]\s*$/.test(text)) return finished("");
  if (/(?:;|\/\/|\$\$|\|)\s*$|^\s*(?:use|source|exit|quit|help|status|delimiter)\b/i.test(text)) return finished(text);
  const tokens = tokenise(text);
  const last = tokens.at(-1);
  if (!last || last.kind === "client" || [";", "GO", "/"].includes(last.key)) return finished(text);
  const hasWholeStatement = tokens.some(({ key, kind }) => key === ";" || kind === "client");
  return { isOpen: true, runs: hasWholeStatement ? text.slice(0, text.lastIndexOf(";") + 1 || undefined) : "" };
}

/** sqlcmd sends nothing before `GO`. */
export const batchProgress = (text: string): Progress =>
  /^\s*(?:go\b|:|!!|exit|quit)/im.test(text) ? finished(text) : { isOpen: true, runs: "" };

const STRING_OR_COMMENT = /""".*?"""|'''.*?'''|("""|''').*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#[^\n]*/gs;

/** A blank line ends a block, so only an open bracket or string keeps it from running. */
export function pythonProgress(text: string): Progress {
  const code = text.replace(STRING_OR_COMMENT, (_, unclosed) => (unclosed ? "(" : ""));
  if (code.split(/[([{]/).length > code.split(/[)\]}]/).length) return { isOpen: true, runs: "" };
  return { isOpen: /:[ \t]*$|\\$/m.test(code), runs: text };
}

/** Without knowing the language's brackets, each line is judged with those before it. */
export const mayGoOn = (text: string): Progress => ({ isOpen: !/[;)]\s*$/.test(text), runs: text });
