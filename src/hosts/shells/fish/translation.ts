// The engine reads bash. fish's syntax is put into that piece by piece, so that a suggestion can be put back.
import type { ShellRequest } from "../request.ts";
import { fromQuoted, itemsOf, QUOTED, VARIABLE } from "./words.ts";

const TOKEN = new RegExp(
  [
    QUOTED,
    String.raw`\\.?|(?<![^\s;(])#[^\n]*|[^\S\n]+`,
    // The end of a command, with the `and` or `or` behind it.
    String.raw`[;\n][;\s]*(?:(?:and|or)(?=\s))?`,
    String.raw`\$?\(|\)|\d?[<>]+[&|?]?|&>+|[&|]+|${VARIABLE}|[^\s;&|()<>'"\\$]+|\$`,
  ].join("|"),
  "gsy",
);
const WORD = new RegExp(String.raw`(?:${QUOTED}|\\.|\([^()]*\)|[^\s;&|()<>'"\\])+`, "gs");
const SET = /set((?:[ \t]+--?[\w-]*)*)[ \t]+(\w+)(?![^\s;&|)])[ \t]*/y;
const FUNCTION = new RegExp(String.raw`function[ \t]+([^\s;]+)((?:${QUOTED}|[^;\n'"])*)`, "y");
const MOST_ITEMS = 100;

/** What each block starts with, what follows its first line, and what its `end` becomes. `:` keeps it from being empty. */
const BLOCKS = new Map([
  ["for", ["for", "; do :", "done"]],
  ["while", ["while", "; do :", "done"]],
  ["if", ["if", "; then :", "fi"]],
  ["switch", ["if :", "; then :", "fi"]],
]);

const JOINERS = new Map([
  ["and", " &&"],
  ["or", " ||"],
]);

export interface Piece {
  readonly fish: string;
  readonly bash: string;
}

/** The line itself, or the inside of a command substitution. */
interface Level {
  atCommand: boolean;
  /** What must follow the first line of a block. */
  afterHead: string;
  /** The values of a `set` are being read. */
  isInList: boolean;
}

export class Translation {
  readonly pieces: Piece[] = [];
  private at = 0;
  private level: Level = { atCommand: true, afterHead: "", isInList: false };
  private readonly outer: Level[] = [];
  /** The open blocks: what ends each, and what was still to follow the line that it began in. */
  private readonly blocks: { end: string; afterHead: string }[] = [];
  /** How many items each variable has, where an unquoted `$name` would not do. */
  private readonly lengths = new Map<string, number>();
  private readonly text: string;

  constructor(text: string, variables: ShellRequest["variables"]) {
    this.text = text;
    for (const [name, items] of variables) {
      if (items.length > 1 || /[\s*?[]/.test(items[0] ?? "")) this.lengths.set(name, items.length);
    }
    while (this.at < text.length) this.read(this.match(TOKEN) ?? [text.slice(this.at)]);
    this.add("", this.endList());
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text);
  }

  private add(fish: string, bash = fish): void {
    this.pieces.push({ fish, bash });
    this.at += fish.length;
  }

  private endList(): string {
    const end = this.level.isInList ? ")" : "";
    this.level.isInList = false;
    return end;
  }

  private read([token = "", name, index]: readonly (string | undefined)[]): void {
    if (/^[;\n]/.test(token)) this.endCommand(token);
    else if (/^(?:[&|]+|\d?>\|)$/.test(token)) {
      this.add(token, this.endList() + token.replace(/^.?[&>]\|$/, "|"));
      this.level.atCommand = true;
    } else if (token.startsWith("#")) this.add(token, "");
    else if (token.trim() === "" || token === "\\\n") this.add(token);
    else if (!this.level.atCommand || !this.readKeyword(token)) this.readPart(token, name, index);
  }

  private endCommand(token: string): void {
    const joiner = JOINERS.get(/\w*$/.exec(token.slice(-3))?.[0] ?? "");
    const separator = joiner ?? this.level.afterHead + (/^(?:;|\n)[^;]*$/.test(token) ? token : "\n");
    const isEmpty = this.level.atCommand;
    this.add(token, isEmpty ? " " : this.endList() + separator);
    this.level.atCommand = true;
    if (!joiner && !isEmpty) this.level.afterHead = "";
  }

  private openBlock(end: string): void {
    this.blocks.push({ end, afterHead: this.level.afterHead });
    this.level.afterHead = "";
  }

  /** False if the command starts with an ordinary word. */
  private readKeyword(word: string): boolean {
    if (/[^\s;&|)]/.test(this.text.charAt(this.at + word.length))) return false;
    const [start, afterHead = "", end = ""] = BLOCKS.get(word) ?? [];
    const elseIf = word === "else" ? this.match(/else[ \t]+if(?=\s)/y)?.[0] : undefined;
    if (start ?? elseIf ?? word === "case") {
      this.add(elseIf ?? word, start ?? (elseIf ? "elif" : "elif :"));
      if (start) this.openBlock(end);
      this.level.afterHead = afterHead || "; then :";
      this.level.atCommand = ["while", "if", "else"].includes(word);
    } else if (word === "begin") {
      this.add(word, "{ :;");
      this.openBlock("}");
    } else if (word === "else") this.add(word, "else :;");
    // bash can negate only a whole pipeline.
    else if (word === "not")
      this.add(word, /(?<!\|)\|\s*$/.test(this.text.slice(Math.max(this.at - 9, 0), this.at)) ? "" : "!");
    else if (word === "and" || word === "or") this.add(word, "");
    else if (word === "end") {
      const block = this.blocks.pop();
      this.add(word, block?.end ?? ":");
      this.level = { ...this.level, atCommand: false, afterHead: block?.afterHead ?? "" };
    } else return word === "set" ? this.readSet() : word === "function" && this.readFunction();
    return true;
  }

  private readFunction(): boolean {
    const [whole, name, options = ""] = this.match(FUNCTION) ?? [];
    if (!whole) return false;
    const named = /\s(?:-a|--argument(?:-names)?)[ =]([\w ]+)/g;
    const names = [...options.matchAll(named)].flatMap(([, list = ""]) => list.trim().split(/ +/));
    for (const each of names) this.lengths.set(each, 1);
    this.add(whole, `${name}() { :;${names.map((each, at) => ` local ${each}="\${${at + 1}}";`).join("")}`);
    this.openBlock("}");
    return true;
  }

  private readSet(): boolean {
    const [whole, options = "", name = ""] = this.match(SET) ?? [];
    const has = (short: string, long: string) => new RegExp(`\\s(?:-[a-zA-Z]*${short}|--${long})`).test(options);
    if (!whole || has("[qnS]", "(?:query|names|show)")) this.add("set", ": set");
    else if (has("e", "erase")) this.add(whole, `unset ${name} `);
    else {
      const values = /^[^;\n]*/.exec(this.text.slice(this.at + whole.length, this.at + 4096))?.[0] ?? "";
      const adds = has("[ap]", "(?:append|prepend)");
      const count = values.split(/&&|\|\|/)[0]?.match(WORD)?.length ?? 0;
      this.lengths.set(name, count + (adds ? (this.lengths.get(name) ?? 1) : 0));
      this.add(whole, `${has("x", "export") ? "export " : ""}${name}${adds ? "+" : ""}=(`);
      this.level.isInList = true;
    }
    this.level.atCommand = false;
    return true;
  }

  private readPart(token: string, name: string | undefined, index: string | undefined): void {
    this.level.atCommand &&= /^\w+=/.test(token);
    if (token.endsWith("(") && token.length <= 2 && !/^['"\\]/.test(token)) {
      this.add(token, "$(");
      this.outer.push(this.level);
      this.level = { atCommand: true, afterHead: "", isInList: false };
    } else if (token === ")") {
      this.add(token, `${this.endList()})`);
      this.level = this.outer.pop() ?? this.level;
    } else if (/^[\d&]?[<>]/.test(token)) this.add(token, this.endList() + token.replace("?", ""));
    else this.add(token, name ? this.unquoted(name, index) : fromQuoted(token));
  }

  /** fish never splits a value, and repeats the word around a list for each item. */
  private unquoted(name: string, index: string | undefined): string {
    const length = this.lengths.get(name);
    if (index !== undefined || name === "argv") return `"${itemsOf(name, index)}"`;
    if (length === undefined) return `$${name}`;
    if (length <= 1) return `"$${name}"`;
    if (length > MOST_ITEMS) return `"\${${name}[@]}"`;
    return `{${Array.from({ length }, (_, at) => `"\${${name}[${at}]}"`)}}`;
  }
}
