import { forEachChild, type ParsedScript, parse, type SyntaxNode } from "unbash";
import { LimitReached, MOST_CHARACTERS } from "../../base/limits.ts";

export type * as Syntax from "unbash";

/** A run of statements, and where it starts in the source. */
export interface Fragment {
  readonly script: ParsedScript;
  readonly offset: number;
  /** It follows a `|` that has nothing before it. */
  readonly continuesPipe: boolean;
}

// What a line starts with when it is the middle of a construct that an earlier line opened.
const CONTINUATION = /(?:[\s;&|)}]|(?:do|done|then|elif|else|fi|esac)(?![^\s;&|)]))+/y;
// An interactive shell drops a line with a bracket out of place, and goes on with the next.
const REST_OF_LINE = /[ \t]*\([^\n]*\n/y;
const MOST_OPERATORS = 70_000;
const MOST_REREAD = 64 * MOST_CHARACTERS;

function textAt(pattern: RegExp, source: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(source)?.[0];
}

/** The parser reads `shutdown(socket)` as `shutdown socket`. It is a call in some other language, which no shell runs. */
function withoutCall(script: ParsedScript, source: string): ParsedScript {
  const { pos, end, shebang, commands, errors = [] } = script;
  const last = commands.at(-1)?.command;
  const isCall = last?.type === "Command" && last.name !== undefined && source[last.name.end] === "(";
  return isCall ? { type: "Script", pos, end, shebang, commands: commands.slice(0, -1), errors } : script;
}

/**
 * The syntax tree takes hundreds of bytes for each operator, before any budget sees it. This gives the text up to the
 * last operator that there is room for, passing roughly over heredocs and quotes.
 */
function affordable(source: string): string {
  if (2 * source.length <= MOST_OPERATORS) return source;
  const pieces =
    /<<-? ?['"]?(\w+)[\s\S]*?(?:\n\t*\1\b|$)|'[^']*'|"[^"]*"|(?<separator>[;&|(\n][;&|\s]*)|(?<other>[<>]+&?|\$)/g;
  let count = 0;
  for (const { index, groups } of source.matchAll(pieces)) {
    if (groups?.separator) count += 2;
    if (groups?.other) count += 1;
    if (count > MOST_OPERATORS) return source.slice(0, index);
  }
  return source;
}

/** Past its own nesting limit the parser skips text. */
export const isTooDeep = (error: string): boolean => error.includes("nesting depth exceeded");

/** Parses a line. What comes before a limit is still given. */
export function* parseFragments(line: string): Generator<Fragment> {
  const source = affordable(line);
  yield* fragmentsOf(source);
  if (source.length < line.length) throw new LimitReached("70,000 operators");
}

/** The parser gives up at a stray `do`, `|` or `)`, so this starts it again behind each. */
function* fragmentsOf(source: string): Generator<Fragment> {
  let offset = 0;
  let continuesPipe = false;
  // Each new start may read all that is left, so the total is limited.
  for (let read = 0; read <= MOST_REREAD; read += source.length - offset) {
    const rest = source.slice(offset);
    const script = parse(rest);
    const isWhole = !script.errors?.length;
    yield { script: isWhole ? script : withoutCall(script, rest), offset, continuesPipe };
    if (isWhole) return;

    const last = script.commands.at(-1);
    const end = last?.end ?? 0;
    const skipped = textAt(REST_OF_LINE, rest, end) ?? textAt(CONTINUATION, rest, end);
    const isHeredocBody = last && rest.includes("<<");
    if (!skipped || isHeredocBody || end + skipped.length === rest.length) return;
    offset += end + skipped.length;
    continuesPipe = /^\|&?$/.test(skipped.trim());
  }
  throw new LimitReached("64 MiB read again behind syntax errors");
}

/** The outermost substitutions under a node. Long arithmetic would overflow a recursive search. */
export function scriptsWithin(root: SyntaxNode): ParsedScript[] {
  const scripts: ParsedScript[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === "Script") scripts.push(node);
    else forEachChild(node, (child) => pending.push(child));
  }
  return scripts.reverse();
}

/** Whether a command ends the script, function or round that it stands in. */
export function leaves(node: SyntaxNode | undefined): boolean {
  if (node?.type === "BraceGroup") return leaves(node.body.commands.at(-1)?.command);
  return node?.type === "Command" && ["exit", "return", "continue", "break", "die"].includes(node.name?.text ?? "");
}
