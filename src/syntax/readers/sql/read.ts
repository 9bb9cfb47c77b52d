import { deeper } from "../../../base/limits.ts";
import { UNREADABLE } from "../../../base/markers.ts";
import type { Action } from "../action.ts";
import { lossesOf, namesFrom } from "./losses.ts";
import { analyses, splitStatements } from "./statements.ts";
import { type SqlToken, tokenise } from "./tokens.ts";

const SHELL_ESCAPE = /^(?:\\!|\.shell\s|\.system\s|system\s)(.*)/i;
const ROW_CHANGES = ["delete-all", "delete-some", "update-all", "update-some"];
const HOLD_DATA = ["TABLE", "DATABASE", "SCHEMA"];
const DEFINITIONS = ["VIEW", "INDEX", "TRIGGER", "FUNCTION", "PROCEDURE", "POLICY", "TYPE"];
const TEMPORARY_NAME = /^(?:[#@]|(?:pg_)?temp\.)/i;

/** Reads SQL of any dialect, and its cousins CQL, InfluxQL and Cypher. `scratch` holds the tables that it has made itself. */
export function readSql(sql: string, scratch = new Set<string>(), depth = 0): Action[] {
  const script = new SqlScript(scratch, depth);
  script.run(tokenise(sql));
  return script.actions();
}

/** Follows a script, so that it may destroy what it made itself, or change rows and roll back. */
class SqlScript {
  private readonly depth: number;
  private readonly found: Action[] = [];
  private readonly scratch: Set<string>;
  private readonly redefined = new Set<string>();
  private transactionStart: number | undefined;

  constructor(scratch: Set<string>, depth: number) {
    this.scratch = scratch;
    this.depth = depth;
  }

  run(tokens: readonly SqlToken[]): void {
    splitStatements(tokens).forEach((statement, index, all) => {
      this.note(statement);
      for (const action of this.actionsOf(statement, all[index - 1] ?? [])) this.found.push(action);
      const first = statement[0]?.key;
      const runsSubqueries = first === "WITH" || (first === "EXPLAIN" && analyses(statement));
      if (runsSubqueries) for (const { inner } of statement) this.run(inner);
    });
  }

  actions(): Action[] {
    const isMadeAgain = (action: Action) =>
      action.kind === "data" && action.loss === "drop-object" && this.redefined.has(keyOf(action.object));
    return this.found.filter((action) => !isMadeAgain(action));
  }

  private actionsOf(statement: readonly SqlToken[], previous: readonly SqlToken[]): Action[] {
    const [first] = statement;
    if (first?.kind === "client") {
      const script = SHELL_ESCAPE.exec(first.text)?.[1];
      if (script) return [{ kind: "shell", script: script.trim() }];
      return first.text === "\\gexec" ? this.readStrings(previous) : [];
    }
    if (["DO", "EXEC", "EXECUTE"].includes(first?.key ?? "")) return this.readStrings(statement);
    const program = statement[statement.findIndex((token) => token.key === "PROGRAM") + 1];
    if (first?.key === "COPY" && program?.kind === "string") return [{ kind: "shell", script: program.text }];
    return lossesOf(statement).filter(
      ({ object = "" }) => !TEMPORARY_NAME.test(object) && !this.scratch.has(keyOf(object)),
    );
  }

  /** Dynamic SQL: the first string is the statement, and whatever is joined to it is computed. */
  private readStrings(statement: readonly SqlToken[]): Action[] {
    const tokens = statement.flatMap((token) => [token, ...token.inner]);
    const index = tokens.findIndex((token) => token.kind === "string");
    const sql = tokens[index]?.text.replace(/%[Is]/g, UNREADABLE) ?? "";
    const isJoined = ["||", "+"].includes(tokens[index + 1]?.key ?? "");
    return readSql(isJoined ? sql + UNREADABLE : sql, this.scratch, deeper(this.depth));
  }

  private note(statement: readonly SqlToken[]): void {
    const opening = statement.slice(0, 8).map((token) => token.key || "_");
    const words = opening.join(" ");
    if (/^(?:BEGIN|START TRANSACTION)\b/.test(words)) this.transactionStart ??= this.found.length;
    else if (/^(?:COMMIT|END)\b/.test(words)) this.transactionStart = undefined;
    else if (/^ROLLBACK(?: WORK| TRAN\w*)?$/.test(words)) this.rollBack();
    else if (opening[0] === "CREATE") {
      const kind = opening.findIndex((key) => HOLD_DATA.includes(key) || DEFINITIONS.includes(key));
      const name = keyOf(namesFrom(statement, kind + 1)[0]);
      this.redefined.add(name);
      const mayExist = / (?:IF NOT EXISTS|OR REPLACE) /.test(words) && !/ TEMP(?:ORARY)? /.test(words);
      if (!mayExist && HOLD_DATA.includes(opening[kind] ?? "")) this.scratch.add(name);
    }
  }

  /** Only changes to rows are undone everywhere: MySQL and Oracle commit at a DROP or TRUNCATE. */
  private rollBack(): void {
    const inside = this.found.splice(this.transactionStart ?? this.found.length);
    for (const action of inside) {
      if (action.kind !== "data" || !ROW_CHANGES.includes(action.loss)) this.found.push(action);
    }
    this.transactionStart = undefined;
  }
}

function keyOf(name: string | undefined): string {
  return name?.toLowerCase() ?? "";
}
