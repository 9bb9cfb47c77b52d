import { type Cursor, entries } from "./cursor.ts";
import { combine, member } from "./operators.ts";
import type { CodeReading } from "./program.ts";
import { derivedFrom, named, UNKNOWN, type Value } from "./value.ts";

const PREFIXES = [
  "await",
  "new",
  "const",
  "let",
  "var",
  "my",
  "our",
  "local",
  "return",
  "async",
  "\\",
  "@",
  "*",
  "...",
];
const ASSIGNMENT = /^[-+*/.:|&]?=$/;

/** Steps over words that change nothing here, such as `await` and `const`. */
export function skipPrefixes(cursor: Cursor): void {
  while (PREFIXES.includes(cursor.text())) cursor.next();
}

/** Consumes a function's head, a loop's head or an assignment, if one is here. `next` reads the expression in it. */
export function readBinding(cursor: Cursor, program: CodeReading, next: () => Value): Value | undefined {
  const keyword = cursor.text();
  if (["def", "function", "func"].includes(keyword) && cursor.text(1) !== "=") return readFunctionHead(cursor, program);
  if ((keyword === "for" && cursor.text(1) !== "(") || cursor.text(2) === "of")
    return readLoopHead(cursor, program, next);
  skipPrefixes(cursor);
  return readAssignment(cursor, program, next);
}

function readFunctionHead(cursor: Cursor, program: CodeReading): Value {
  cursor.next();
  const name = cursor.peek()?.kind === "name" ? cursor.next()?.text : undefined;
  // The program's own `rmtree` is not the library's.
  if (name) program.bind(name, named(`own ${name}`));
  if (cursor.text() === "(") program.bindAll(cursor.next()?.inner ?? [], program.parameter);
  return UNKNOWN;
}

function readLoopHead(cursor: Cursor, program: CodeReading, next: () => Value): Value {
  const variables = cursor.until("in", "of", "\n").slice(1);
  cursor.next();
  const list = next();
  const items = variables.length === 1 ? (list.items ?? []) : [];
  program.bindAll(variables, items.length > 1 ? list : (items[0] ?? derivedFrom([list])));
  return UNKNOWN;
}

function readAssignment(cursor: Cursor, program: CodeReading, next: () => Value): Value | undefined {
  const target = cursor.peek();
  const operator = cursor.text(1);
  if (!target || target.kind === "symbol") return undefined;
  if (operator === "=>") program.bindAll([target], program.parameter);
  if (!ASSIGNMENT.test(operator)) return undefined;
  cursor.next();
  cursor.next();
  const value = next();
  if (target.text === "{") {
    for (const [key = "", colon, alias] of entries(target.inner)) {
      program.bind(colon === ":" && alias ? alias : key, member(value, key, program));
    }
  } else if (target.kind === "group") program.bindAll([target], derivedFrom([value]));
  else if (operator === "=" || operator === ":=") program.bind(target.text, value);
  else program.bind(target.text, combine(program.lookUp(target.text), operator.charAt(0), value, program));
  return value;
}
