import { type Action, UNREADABLE } from "../action.ts";
import { deeper } from "../nesting.ts";
import { Cursor, entries } from "./cursor.ts";
import type { Dialect } from "./dialect.ts";
import { meaningOf } from "./library.ts";
import { download, environmentVariable, joinPaths, runInShell } from "./meanings.ts";
import { Program } from "./program.ts";
import type { Token } from "./syntax.ts";
import { tokenise } from "./tokens.ts";
import { concatenate, derivedFrom, flatten, format, named, text, UNKNOWN, type Value } from "./value.ts";

const PREFIX = /^(?:await|new|const|let|var|my|our|local|return|async|\\|@)$/;
const OPERATOR = /^(?:[-+*/%<>?.]|\.\.|[=!]==?|[<>]=|=~|&&|\|\||\?\?|<<)$/;
const ENVIRONMENT = /^(?:os\.environ|process\.env|Bun\.env|\$?_?ENV|\$_SERVER|ENVIRON)$/;
/** Each language's list of command-line arguments, and the index of the first. */
const FIRST_ARGUMENT = new Map([
  ["sys.argv", 1],
  ["$argv", 1],
  ["ARGV", 0],
  ["$ARGV", 0],
]);
const MAX_NAME_LENGTH = 200;
const MAX_JOINED_ITEMS = 100;

/**
 * Reads a program once from top to bottom, as if every branch ran, and keeps what its calls would do.
 * It knows only expressions and assignments, and steps over the rest, so half a program reads as well as a whole one.
 */
export function readScript(code: string, dialect: Dialect, args: readonly string[]): Action[] {
  const evaluator = new Evaluator(code.length, dialect, args);
  evaluator.read(code);
  return evaluator.program.actions;
}

class Evaluator {
  readonly program: Program;
  private readonly dialect: Dialect;
  private readonly args: readonly string[];
  private depth = 0;
  /** What a callback's parameters get: in `fetch(url).then(...)`, something downloaded. */
  private parameter = UNKNOWN;

  constructor(codeLength: number, dialect: Dialect, args: readonly string[]) {
    this.args = args;
    this.dialect = dialect;
    this.program = new Program(codeLength, (code) => this.read(code));
  }

  read(code: string): void {
    this.list(tokenise(code, this.dialect, this.depth), false);
  }

  /** Statements, arguments, a list and an object all read alike: as items and `key: value` fields. */
  private list(tokens: readonly Token[], inBrackets: boolean): Required<Pick<Value, "items" | "fields">> {
    const cursor = new Cursor(tokens);
    const items: Value[] = [];
    const fields = new Map<string, Value>();
    const markers = inBrackets && this.dialect.hasKeywordArguments ? [":", "=>", "="] : [":"];
    let startsItem = true;
    for (let token = cursor.peek(); token; token = cursor.peek()) {
      if (cursor.skip(",", ";")) startsItem = true;
      else if (cursor.skip("\n") || this.dialect.declaration?.(cursor, this.program)) continue;
      else if (inBrackets && startsItem && token.kind !== "group" && markers.includes(cursor.text(1))) {
        const key = token.kind === "name" ? token.text : this.primary(token).text;
        cursor.next();
        cursor.next();
        fields.set(key, this.expression(cursor));
      } else {
        // The first of `a, b = pair`.
        if (!inBrackets && cursor.text(1) === ",") this.program.bindAll([token]);
        const value = this.expression(cursor);
        if (cursor.skip("as")) this.program.bind(cursor.text(), value);
        items.push(startsItem ? value : derivedFrom([items.pop() ?? UNKNOWN, value]));
        startsItem = false;
      }
    }
    return { items, fields };
  }

  private expression(cursor: Cursor): Value {
    this.depth = deeper(this.depth);
    while (cursor.skip("\n"));
    const value = this.declaration(cursor) ? UNKNOWN : (this.assignment(cursor) ?? this.operation(cursor));
    this.depth--;
    return value;
  }

  /** The parameters of a function and the variables of a loop hide whatever had their names. */
  private declaration(cursor: Cursor): boolean {
    const keyword = cursor.text();
    if (/^(?:def|function|func)$/.test(keyword) && cursor.text(1) !== "=") {
      cursor.next();
      const name = cursor.peek()?.kind === "name" ? cursor.next()?.text : undefined;
      if (name) this.program.bind(name, named(`own ${name}`));
      if (cursor.text() === "(") this.program.bindAll(cursor.next()?.inner ?? [], this.parameter);
      return true;
    }
    if ((keyword !== "for" || cursor.text(1) === "(") && cursor.text(2) !== "of") return false;
    const variables = cursor.until("in", "of", "\n").slice(1);
    cursor.next();
    const list = this.expression(cursor);
    const standsForEach = variables.length === 1 && (list.items || list.text.includes("*"));
    this.program.bindAll(variables, standsForEach ? list : derivedFrom([list]));
    return true;
  }

  private assignment(cursor: Cursor): Value | undefined {
    while (PREFIX.test(cursor.text())) cursor.next();
    const target = cursor.peek();
    const operator = cursor.text(1);
    if (!target || target.kind === "symbol") return undefined;
    if (operator === "=>") this.program.bindAll([target], this.parameter);
    if (!/^[-+*/.:|&]?=$/.test(operator)) return undefined;
    cursor.next();
    cursor.next();
    const value = this.expression(cursor);
    if (target.text === "{") {
      for (const [key = "", colon, alias] of entries(target.inner)) {
        this.program.bind(colon === ":" && alias ? alias : key, this.member(value, key));
      }
    } else if (target.kind === "group") this.program.bindAll([target], derivedFrom([value]));
    else if (operator === "=" || operator === ":=") this.program.bind(target.text, value);
    else this.program.bind(target.text, this.combine(this.program.lookUp(target.text), operator.charAt(0), value));
    return value;
  }

  private operation(cursor: Cursor): Value {
    let value = this.operand(cursor);
    for (let operator = cursor.text(); ; operator = cursor.text()) {
      const kind = cursor.peek()?.kind;
      const isAdjacentString =
        value.name === "" && (kind === "string" || (kind === "name" && !this.dialect.concatenation));
      const isConditional = this.dialect.hasKeywordArguments && (operator === "if" || operator === "else");
      if (!isAdjacentString && !isConditional && !OPERATOR.test(operator)) return value;
      if (!isAdjacentString) cursor.next();
      while (cursor.skip("\n"));
      value = this.combine(value, isAdjacentString ? this.dialect.concatenation : operator, this.operand(cursor));
    }
  }

  private combine(left: Value, operator: string, right: Value): Value {
    if (operator === "+" && left.items && left.items.length < MAX_JOINED_ITEMS)
      return { ...UNKNOWN, items: flatten([left, right]) };
    if (operator === this.dialect.concatenation) return concatenate([left, right]);
    if (operator === "/") return joinPaths([left, right]);
    return operator === "%" ? format(left, flatten([right])) : derivedFrom([left, right]);
  }

  /** A name or literal, with the members, calls and subscripts that follow it. */
  private operand(cursor: Cursor): Value {
    while (PREFIX.test(cursor.text())) cursor.next();
    const first = cursor.next();
    if (!first || first.kind === "symbol") return UNKNOWN;
    let value = this.primary(first);
    let receiver = UNKNOWN;
    let isCallable = first.kind === "name";
    for (;;) {
      if (cursor.text() === "\n" && this.dialect.member.includes(cursor.text(1))) cursor.next();
      const token = cursor.peek();
      if (token?.text === "(") {
        cursor.next();
        value = this.call(value, receiver, token.inner);
      } else if (isCallable && this.dialect.hasBareCalls && meaningOf(value.name, this.dialect.library)) {
        const hasArguments = token && token.kind !== "symbol" && token.text !== "{";
        const args = hasArguments ? cursor.until("\n", ";", "if", "unless", "or", "and", "do", "for", "||", "&&") : [];
        value = this.call(value, receiver, args);
      } else if (token?.text === "[" || (token?.text === "{" && value.name === "$ENV")) {
        cursor.next();
        const [key = UNKNOWN] = this.list(token.inner, true).items;
        const isSpelledOut = /^\d+$/.test(key.name) || (token.text === "{" && key.name);
        value = this.member(value, isSpelledOut ? key.name : key.text);
      } else if (this.dialect.member.includes(cursor.text()) && cursor.peek(1)?.kind === "name") {
        cursor.next();
        receiver = value;
        value = this.member(value, cursor.next()?.text ?? "");
        isCallable = true;
        continue;
      } else return value;
      isCallable = false;
    }
  }

  private primary(token: Token): Value {
    if (token.kind === "name") return this.program.lookUp(token.text);
    if (token.kind === "text") return text(token.text);
    if (token.kind === "group" || token.kind === "field") {
      const { items, fields } = this.list(token.inner, true);
      const [only] = items;
      const isList = token.text === "[" || token.text === "{" || items.length > 1;
      return !isList && only ? only : { ...derivedFrom(items), items, fields };
    }
    const string = concatenate(token.inner.map((part) => this.primary(part)));
    if (token.kind === "words") return { ...UNKNOWN, items: string.text.trim().split(/\s+/).map(text) };
    return token.kind === "command" ? runInShell(string, this.program) : string;
  }

  private member(owner: Value, key: string): Value {
    if (ENVIRONMENT.test(owner.name)) return environmentVariable(key);
    const first = FIRST_ARGUMENT.get(owner.name);
    if (first !== undefined) return text(this.args[Number(key) - first] ?? UNREADABLE);
    const name = `${owner.name}.${key}`.slice(-MAX_NAME_LENGTH);
    return owner.fields?.get(key) ?? { name, text: UNREADABLE, origin: owner.origin };
  }

  private call(callee: Value, receiver: Value, tokens: readonly Token[]): Value {
    const meaning = meaningOf(callee.name, this.dialect.library);
    const outer = this.parameter;
    this.parameter = { ...UNKNOWN, origin: meaning === download ? "download" : callee.origin };
    const { items: args, fields } = this.list(tokens, true);
    this.parameter = outer;
    const options = new Map([...fields, ...args.flatMap((arg) => [...(arg.fields ?? [])])]);
    const result = meaning?.({ name: callee.name, receiver, args, options }, this.program);
    return result
      ? { ...result, name: result.name || callee.name }
      : { ...derivedFrom([callee, ...args]), name: callee.name };
  }
}
