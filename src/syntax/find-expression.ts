import { checkDepth } from "../base/limits.ts";

// The grammar of what follows the folders in a `find` command. The type of a word is a parameter,
// because word.ts imports this file.

interface Text {
  readonly text: string;
}

/** A test, an option or an action: `-name '*.log'`, `-depth`, `-exec rm {} +`. */
export interface Primary<Word> {
  readonly name: string;
  readonly args: readonly Word[];
}

export type Expression<Word> =
  Primary<Word> | { readonly operator: "and" | "or" | "comma" | "not"; readonly parts: readonly Expression<Word>[] };

const RUNS_COMMAND = ["-exec", "-execdir", "-ok", "-okdir"];
const TAKES_VALUE = [
  ["-name", "-iname", "-path", "-ipath", "-wholename", "-iwholename", "-regex", "-iregex", "-lname", "-ilname"],
  ["-type", "-xtype", "-size", "-perm", "-user", "-group", "-uid", "-gid", "-links", "-inum", "-samefile", "-fstype"],
  ["-atime", "-ctime", "-mtime", "-Btime", "-amin", "-cmin", "-mmin", "-Bmin", "-anewer", "-cnewer", "-used"],
  ["-maxdepth", "-mindepth", "-regextype", "-context", "-files0-from", "-printf", "-fprint", "-fprint0", "-fls"],
];

export const runsCommand = ({ name }: Primary<unknown>): boolean => RUNS_COMMAND.includes(name);

/** Reads as far as it can. What `find` itself would refuse still gives an expression. */
export function parseExpression<Word extends Text>(words: readonly Word[]): Expression<Word> {
  let at = 0;
  const isAt = (...texts: string[]) => texts.includes(words[at]?.text ?? "");
  const skips = (...texts: string[]) => isAt(...texts) && ++at > 0;
  const take = (count: number) => {
    at += count;
    return words.slice(at - count, at);
  };

  function command(): Word[] {
    const start = at;
    while (at < words.length && !isAt(";") && !(isAt("+") && words[at - 1]?.text === "{}")) at++;
    return words.slice(start, at++);
  }

  function primary(): Primary<Word> {
    const name = take(1)[0]?.text ?? "-true";
    if (RUNS_COMMAND.includes(name)) return { name, args: command() };
    const takesValue = name.startsWith("-newer") || TAKES_VALUE.some((list) => list.includes(name));
    return { name, args: take(name === "-fprintf" ? 2 : Number(takesValue)) };
  }

  function term(depth: number): Expression<Word> {
    checkDepth(depth);
    if (skips("!", "-not")) return { operator: "not", parts: [term(depth + 1)] };
    if (!skips("(")) return primary();
    const inner = list(depth + 1);
    skips(")");
    return inner;
  }

  function joined(operator: "and" | "or" | "comma", part: () => Expression<Word>, goesOn: () => boolean) {
    const parts = [part()];
    while (goesOn()) parts.push(part());
    return { operator, parts };
  }

  function list(depth: number): Expression<Word> {
    const hasNextTerm = () =>
      skips("-a", "-and") || (at < words.length && !isAt("-o", "-or", ",") && !(depth && isAt(")")));
    const all = () => joined("and", () => term(depth), hasNextTerm);
    const any = () => joined("or", all, () => skips("-o", "-or"));
    return joined("comma", any, () => skips(","));
  }

  return list(0);
}

export const primariesOf = <Word>(expression: Expression<Word>): Primary<Word>[] =>
  "name" in expression ? [expression] : expression.parts.flatMap(primariesOf);

const MOST_WAYS = 64;

/**
 * The ways in which a file can get to one of the `actions`, each as tests that it has then passed. A negated test is
 * left out, as it can only narrow a way further.
 */
export function waysTo<Word>(actions: readonly Primary<Word>[], expression: Expression<Word>): Primary<Word>[][] {
  const found: Primary<Word>[][] = [];
  /** The ways that lead on when this part is true. */
  function follow(part: Expression<Word>, ways: Primary<Word>[][]): Primary<Word>[][] {
    if ("name" in part) {
      if (actions.includes(part)) found.push(...ways);
      return ways.map((way) => (way.length < MOST_WAYS ? [...way, part] : way));
    }
    if (part.operator === "and") return part.parts.reduce((soFar, each) => follow(each, soFar), ways);
    const onward = part.parts.flatMap((each) => follow(each, ways));
    return part.operator !== "not" && onward.length <= MOST_WAYS ? onward : ways;
  }
  follow(expression, [[]]);
  return found;
}
