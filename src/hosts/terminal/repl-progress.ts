// Whether a database client or an interpreter runs the text that it has been given, or waits for more.

import { tokenise } from "../../syntax/readers/sql/tokens.ts";
import { finished, type Progress } from "./shell-progress.ts";

/** The commands of psql and mysql that send the pending statement, at once or after an editor. */
const SENDS = /\\(?:\\|g(?!desc|etenv)|G|watch|crosstabview|sendpipeline|e(?:dit)?\b)/;
/** Those that drop it or leave, and SQL*Plus's lone dot. sqlite3 has none, but `!;` makes it a syntax error. */
const DROPS = /(?:\\(?:[crq]|reset|quit)|\n\.|\s!;)\s*$/;

/** The statements that have their `;`, and whether anything follows them. */
function upToLastEnd(text: string): Progress {
  const tokens = tokenise(text);
  const isWhole = ({ key, kind }: (typeof tokens)[number]) => key === ";" || kind === "client";
  const last = tokens.at(-1);
  if (!last || isWhole(last)) return finished(text);
  return { isOpen: true, runs: tokens.some(isWhole) ? text.slice(0, text.lastIndexOf(";") + 1 || undefined) : "" };
}

/** A line such as `\d users` runs by itself, and is no part of the statement around it. */
const isAside = (line: string) => /^\s*\\/.test(line) && !SENDS.test(line);

export function sqlProgress(text: string): Progress {
  const lines = text.split("\n");
  const typed = lines.pop() ?? "";
  const pending = lines.filter((line) => !isAside(line));
  const whole = [...pending, typed].join("\n");
  const last = tokenise(whole).at(-1);
  const isQuoted = last?.kind === "string" || last?.kind === "quoted";
  if (!isQuoted && DROPS.test(whole)) return finished(upToLastEnd(whole.replace(DROPS, "")).runs);
  if (last?.kind === "client" && isAside(typed)) {
    const { isOpen, runs } = upToLastEnd(pending.join("\n"));
    return { isOpen, runs: runs ? `${runs}\n${typed}` : typed };
  }
  // Other endings than `;` are SQL*Plus's, and the usual choices for MySQL's DELIMITER.
  const isEnded = /(?:;|\/\/|\$\$|\|)\s*$|^\s*(?:use|source|exit|quit|help|status|delimiter)\b/i.test(whole);
  return isEnded || last?.key === "GO" || last?.key === "/" ? finished(whole) : upToLastEnd(whole);
}

/** sqlcmd sends nothing before `GO`, or `EXIT` with brackets. Its own commands run by themselves. */
export function batchProgress(text: string): Progress {
  const typed = text.slice(text.lastIndexOf("\n") + 1);
  if (/^\s*(?:go\b|:?exit\s*\(|:?ed\s*$)/i.test(typed)) return finished(text);
  if (/^\s*:?(?:reset|exit|quit)\s*$/i.test(typed)) return finished("");
  return { isOpen: true, runs: /^\s*(?::|!!)/.test(typed) ? typed : "" };
}

const STRING_OR_COMMENT = /""".*?"""|'''.*?'''|("""|''').*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#[^\n]*/gs;

/** A blank line ends a block, so only an open bracket or string keeps it from running. */
export function pythonProgress(text: string): Progress {
  const code = text.replace(STRING_OR_COMMENT, (_, unclosed) => (unclosed ? "(" : ""));
  if (code.split(/[([{]/).length > code.split(/[)\]}]/).length) return { isOpen: true, runs: "" };
  return { isOpen: /:[ \t]*$|\\$/m.test(code), runs: text };
}

/** Without knowing the language's brackets, each line is judged with those before it. */
export const mayGoOn = (text: string): Progress =>
  /(?:^|\n)\.(?:break|clear|exit)\s*$/.test(text) ? finished("") : { isOpen: !/[;)]\s*$/.test(text), runs: text };
