import { hasHole } from "../../../base/markers.ts";
import { type SqlToken, splitAt } from "./tokens.ts";

const AFTER_CONDITION = ["RETURNING", "ORDER", "OPTION", "SETTINGS", "ALLOW"];
const NARROWING = ["LIMIT", "TOP", "JOIN", "PARTITION"];
/** The usual ways to get past a client that insists on a WHERE. */
const EVERY_ROW = /^(?:TRUE|[1-9]\d*|NOT (?:FALSE|0)|ID (?:IS NOT NULL|(?:>|>=|<>|!=) 0)|\S+ I?LIKE '%+')$/;

/** Whether the clauses after the table of a DELETE or UPDATE leave every row chosen. */
export function choosesEveryRow(clauses: readonly SqlToken[]): boolean {
  if (clauses.some((token) => NARROWING.includes(token.key))) return false;
  const where = clauses.findIndex((token) => token.key === "WHERE");
  // Holes in the text may hold a WHERE.
  if (where < 0) return !clauses.some((token, index) => hasHole(token.key) && clauses[index - 1]?.key !== "=");
  const condition = clauses.slice(where + 1);
  const end = condition.findIndex((token) => AFTER_CONDITION.includes(token.key));
  return isAlwaysTrue(end < 0 ? condition : condition.slice(0, end));
}

function isAlwaysTrue(condition: readonly SqlToken[]): boolean {
  return splitAt(condition, "OR").some((branch) => splitAt(branch, "AND").every(isTautology));
}

function isTautology(term: readonly SqlToken[]): boolean {
  if (term.length === 1 && term[0]?.kind === "group") return isAlwaysTrue(term[0].inner);
  if (term.some((token) => token.kind === "group" || hasHole(token.text))) return false;
  const words = term.map((token) => (token.kind === "string" ? `'${token.text}'` : token.text.toUpperCase()));
  const [left = "", operator = "", right = ""] = words;
  return EVERY_ROW.test(words.join(" ")) || (words.length === 3 && holds(left, operator, right));
}

function holds(left: string, operator: string, right: string): boolean {
  if (left === right)
    return left !== "?" && left !== "NULL" && ["=", "==", "<=", ">=", "IS", "LIKE"].includes(operator);
  const difference = Number(left) - Number(right);
  if (difference > 0) return [">", ">=", "<>", "!="].includes(operator);
  return difference < 0 && ["<", "<=", "<>", "!="].includes(operator);
}
