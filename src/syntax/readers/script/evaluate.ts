import { deeper, LimitReached, MOST_CHARACTERS } from "../../../base/limits.ts";
import type { Action } from "../action.ts";
import { readBinding, skipPrefixes } from "./bindings.ts";
import { Cursor } from "./cursor.ts";
import type { LanguageSpec } from "./language.ts";
import { meaningOf } from "./library.ts";
import { download, runInShell } from "./meanings.ts";
import { combine, member } from "./operators.ts";
import { CodeReading } from "./program.ts";
import type { Token } from "./syntax.ts";
import { tokenise } from "./tokens.ts";
import { concatenate, derivedFrom, text, UNKNOWN, type Value } from "./value.ts";

const OPERATOR = /^(?:[-+*/%<>?.]|\.\.|[=!]==?|[<>]=|=~|&&|\|\||\?\?|<<)$/;
const AFTER_BARE_ARGUMENTS = ["\n", ";", "if", "unless", "or", "and", "do", "for", "||", "&&"];

/**
 * Reads a program once from top to bottom, as if every branch ran, and keeps what its calls would do.
 * It knows only expressions and bindings, and steps over the rest, so half a program reads as well as a whole one.
 */
export function readScript(code: string, language: LanguageSpec, args: readonly string[]): Action[] {
  if (language.forkBomb?.test(code)) return [{ kind: "fork-bomb" }];
  const evaluator = new Evaluator(code.length, language, args);
  evaluator.read(code);
  const { actions, databasesInMemory } = evaluator.program;
  const losesNoData = databasesInMemory.length > 0 && databasesInMemory.every(Boolean);
  return losesNoData ? actions.filter(({ kind }) => kind !== "data") : actions;
}

class Evaluator {
  readonly program: CodeReading;
  private readonly language: LanguageSpec;
  private depth = 0;
  private evaluated = 0;

  constructor(codeLength: number, language: LanguageSpec, args: readonly string[]) {
    this.language = language;
    this.program = new CodeReading(codeLength, language, args, (code) => this.read(code));
  }

  read(code: string): void {
    this.evaluated += code.length;
    if (this.evaluated > 4 * MOST_CHARACTERS) throw new LimitReached("4 MiB of evaluated code");
    this.list(tokenise(code, this.language, this.depth), false);
  }

  /** Statements, arguments, a list and an object all read alike: as items and `key: value` fields. */
  private list(tokens: readonly Token[], inBrackets: boolean): Required<Pick<Value, "items" | "fields">> {
    const { language, program } = this;
    const cursor = new Cursor(inBrackets ? (language.reorder?.(tokens) ?? tokens) : tokens);
    const items: Value[] = [];
    const fields = new Map<string, Value>();
    const keyMarkers = inBrackets ? language.keyMarkers : [];
    let startsItem = true;
    for (let token = cursor.peek(); token; token = cursor.peek()) {
      if (cursor.skip(",", ";")) startsItem = true;
      else if (cursor.skip("\n") || language.declaration?.(cursor, program)) continue;
      else if (startsItem && token.kind !== "group" && keyMarkers.includes(cursor.text(1))) {
        const key = token.kind === "name" ? token.text : this.primary(token).text;
        cursor.next();
        cursor.next();
        fields.set(key, this.expression(cursor));
      } else {
        // The first of `a, b = pair`.
        if (!inBrackets && cursor.text(1) === ",") program.bindAll([token]);
        const value = this.expression(cursor);
        if (cursor.skip("as")) program.bind(cursor.text(), value);
        items.push(startsItem ? value : derivedFrom([items.pop() ?? UNKNOWN, value]));
        startsItem = false;
      }
    }
    return { items, fields };
  }

  private expression(cursor: Cursor): Value {
    this.depth = deeper(this.depth);
    while (cursor.skip("\n"));
    const value = readBinding(cursor, this.program, () => this.expression(cursor)) ?? this.operation(cursor);
    this.depth--;
    return value;
  }

  private operation(cursor: Cursor): Value {
    const { concatenation, wordOperators } = this.language;
    let value = this.operand(cursor);
    for (;;) {
      const kind = cursor.peek()?.kind;
      const isJoined = value.name === "" && (kind === "string" || (kind === "name" && concatenation === ""));
      if (!isJoined && !OPERATOR.test(cursor.text()) && !wordOperators?.includes(cursor.text())) return value;
      const operator = isJoined ? concatenation : (cursor.next()?.text ?? "");
      while (cursor.skip("\n"));
      value = combine(value, operator, this.operand(cursor), this.program);
    }
  }

  /** A name or literal, with the members, calls and subscripts that follow it. */
  private operand(cursor: Cursor): Value {
    const { language, program } = this;
    skipPrefixes(cursor);
    const first = cursor.next();
    if (!first || first.kind === "symbol") return UNKNOWN;
    let value = this.primary(first);
    let receiver = UNKNOWN;
    let followsName = first.kind === "name";
    for (;;) {
      if (cursor.text() === "\n" && language.member.includes(cursor.text(1))) cursor.next();
      const args = this.argumentsAt(cursor, followsName ? value : UNKNOWN);
      followsName = !args && language.member.includes(cursor.text()) && cursor.peek(1)?.kind === "name";
      if (args) value = this.call(value, receiver, args);
      else if (followsName) {
        cursor.next();
        receiver = program.reuse(value);
        value = member(value, cursor.next()?.text ?? "", program);
      } else if (cursor.text() === "[" || (cursor.text() === "{" && value.name === "$ENV")) {
        const [key = UNKNOWN] = this.list(cursor.next()?.inner ?? [], true).items;
        const isSpelledOut = /^\d+$/.test(key.name) || (value.name === "$ENV" && key.name);
        value = member(value, isSpelledOut ? key.name : key.text, program);
      } else break;
    }
    language.afterCalls?.(value, program);
    return value;
  }

  /** Consumes the arguments of a call, if this is one. Without brackets, only a known function makes it so. */
  private argumentsAt(cursor: Cursor, callee: Value): readonly Token[] | undefined {
    const token = cursor.peek();
    if (token?.text === "(") return cursor.next()?.inner;
    const { hasBareCalls, library } = this.language;
    if ((!hasBareCalls && token?.kind !== "string") || !meaningOf(callee.name, library)) return undefined;
    if (!token || token.kind === "symbol" || token.text === "{") return [];
    return hasBareCalls ? cursor.until(...AFTER_BARE_ARGUMENTS) : [cursor.next() ?? token];
  }

  private primary(token: Token): Value {
    if (token.kind === "name") return this.program.lookUp(token.text);
    if (token.kind === "text") return text(token.text);
    if (token.kind === "group" || token.kind === "field") {
      const { items, fields } = this.list(token.inner, true);
      const [only] = items;
      const isList = token.text === "[" || token.text === "{" || items.length > 1;
      return !isList && only ? only : { ...derivedFrom([...items, ...fields.values()]), items, fields };
    }
    const string = concatenate(token.inner.map((part) => this.primary(part)));
    if (token.kind === "words") return { ...UNKNOWN, items: string.text.trim().split(/\s+/).map(text) };
    return token.kind === "command" ? runInShell(string, this.program) : string;
  }

  private call(callee: Value, receiver: Value, tokens: readonly Token[]): Value {
    const { program } = this;
    const meaning = meaningOf(callee.name, this.language.library);
    const outer = program.parameter;
    const isLoop = receiver.items && /\.(?:forEach|map)$/.test(callee.name);
    program.parameter = isLoop ? receiver : { ...UNKNOWN, origin: meaning === download ? "download" : callee.origin };
    const { items: args, fields } = this.list(tokens, true);
    program.parameter = outer;
    const options = new Map([...fields, ...args.flatMap((arg) => [...(arg.fields ?? [])])]);
    const result = meaning?.({ name: callee.name, receiver, args, options }, program) ?? derivedFrom([callee, ...args]);
    return { ...result, name: result.name || callee.name };
  }
}
