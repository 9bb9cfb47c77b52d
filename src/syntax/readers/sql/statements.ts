import type { SqlToken } from "./tokens.ts";

/** After these, a verb further on is only named: `GRANT DELETE`, `ON UPDATE SET NULL`, `HELP DROP TABLE`. */
const NAMES_VERBS = [
  ["CREATE", "ALTER", "GRANT", "REVOKE", "DENY", "MERGE", "SHOW"],
  ["HELP", "PREPARE", "DESC", "DESCRIBE", "AUDIT", "MATCH", "?"],
].flat();
const VERB = [
  ["DROP", "TRUNCATE", "DELETE", "UPDATE", "ALTER", "CREATE", "EXEC"],
  ["EXECUTE", "MATCH", "SELECT", "INSERT", "COMMIT", "ROLLBACK"],
].flat();
const BEFORE_NAMED_VERB = ["FOR", "DO", "KEY", "ON", "AS", "SELECT", "SET", "WHERE", "AND", "OR", "BY", ".", ",", "="];
const ROUTINE = ["TRIGGER", "PROC", "PROCEDURE", "FUNCTION", "EVENT"];

/** Splits at `;`, and also before a verb: T-SQL needs no `;`, and a verb may follow `WITH ...` or `IF ... THEN`. */
export function splitStatements(tokens: readonly SqlToken[]): SqlToken[][] {
  const statements: SqlToken[][] = [];
  let current: SqlToken[] = [];
  let openBlocks = 0;
  tokens.forEach((token, index) => {
    if (definesRoutine(current)) openBlocks += blockChange(token, tokens[index - 1], tokens[index + 1]);
    if (token.key === "GO") openBlocks = 0;
    if (openBlocks > 0) return;
    const ends = token.key === ";" || token.key === "GO" || token.kind === "client";
    if (ends || startsAnother(current, token, tokens[index + 1])) {
      statements.push(current);
      current = [];
    }
    if (token.kind === "client") statements.push([token]);
    else if (!ends) current.push(token);
  });
  return [...statements, current].filter((statement) => statement.length > 0);
}

function startsAnother(current: readonly SqlToken[], token: SqlToken, next: SqlToken | undefined): boolean {
  if (!VERB.includes(token.key) || BEFORE_NAMED_VERB.includes(current.at(-1)?.key ?? "")) return false;
  const first = current[0]?.key ?? "";
  const dropsWhole = token.key === "DROP" && ["TABLE", "DATABASE"].includes(next?.key ?? "");
  if (dropsWhole && (first === "ALTER" || first === "CREATE")) return !definesRoutine(current);
  return first === "EXPLAIN" ? analyses(current.slice(1, 4)) : !NAMES_VERBS.includes(first);
}

/** EXPLAIN runs its statement only with ANALYZE. */
export function analyses(options: readonly SqlToken[]): boolean {
  return options.some(
    ({ key, inner }, index) =>
      (["ANALYSE", "ANALYZE"].includes(key) && !["FALSE", "OFF", "0"].includes(options[index + 1]?.key ?? "")) ||
      analyses(inner),
  );
}

function definesRoutine(statement: readonly SqlToken[]): boolean {
  return statement[0]?.key === "CREATE" && statement.slice(1, 8).some((token) => ROUTINE.includes(token.key));
}

/** A routine's body is stored, not run, and has semicolons of its own. */
function blockChange(token: SqlToken, previous: SqlToken | undefined, next: SqlToken | undefined): number {
  if (token.key === "BEGIN" || (token.key === "CASE" && previous?.key !== "END")) return 1;
  return token.key === "END" && !["IF", "LOOP", "WHILE", "REPEAT"].includes(next?.key ?? "") ? -1 : 0;
}
