import { forEachChild, type ParsedScript, parse, type SyntaxNode } from "unbash";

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
const MOST_RESTARTS = 64;

function textAt(pattern: RegExp, source: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(source)?.[0];
}

/** Parses a line. The parser gives up at a stray `do`, `|` or `)`, so this starts it again behind each. */
export function parseFragments(source: string): Fragment[] {
  const fragments: Fragment[] = [];
  let offset = 0;
  let continuesPipe = false;
  while (fragments.length < MOST_RESTARTS) {
    const script = parse(source.slice(offset));
    fragments.push({ script, offset, continuesPipe });
    if (!script.errors?.length) break;

    const last = script.commands.at(-1);
    const end = offset + (last?.end ?? 0);
    const skipped = textAt(REST_OF_LINE, source, end) ?? textAt(CONTINUATION, source, end);
    const isHeredocBody = last && source.includes("<<", offset);
    if (!skipped || isHeredocBody || end + skipped.length === source.length) break;
    offset = end + skipped.length;
    continuesPipe = /^\|&?$/.test(skipped.trim());
  }
  return fragments;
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
