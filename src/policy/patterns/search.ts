// The built-in regex engine backtracks, and under Bun nothing can interrupt it. Linear-time libraries lack the
// lookarounds and back-references that people's rules use. So this advances every possible match together, on a budget.
import type { AST } from "@eslint-community/regexpp";
import { isAtBoundary, matchesCharacter } from "./characters.ts";
import type { Regex } from "./python-syntax.ts";

export class OutOfSteps extends Error {}

export interface SearchBudget {
  steps: number;
}

/** One possible match so far. It holds the text of only those groups that are referred to later. */
interface Thread {
  readonly at: number;
  readonly groups?: Readonly<Record<number, string>>;
}

interface Search {
  readonly text: string;
  readonly flags: string;
  readonly budget: SearchBudget;
  /** Inside a lookbehind. */
  readonly backwards: boolean;
}

/** Threads that stand at the same place with the same groups fare alike from here on, so one of them is enough. */
function unseen(threads: Thread[], seen = new Set<string | number>()): Thread[] {
  return threads.filter(({ at, groups }) => {
    const key = groups ? at + JSON.stringify(groups) : at;
    return !seen.has(key) && seen.add(key);
  });
}

function either(alternatives: AST.Alternative[], threads: Thread[], search: Search): Thread[] {
  const follow = ({ elements }: AST.Alternative) =>
    (search.backwards ? elements.toReversed() : elements).reduce((left, node) => advance(node, left, search), threads);
  return unseen(alternatives.flatMap(follow));
}

function repeat({ element, min, max }: AST.Quantifier, threads: Thread[], search: Search): Thread[] {
  const seen = new Set<string | number>();
  const rounds: Thread[][] = [];
  for (let count = 0, round = threads; count <= max && round.length > 0; count++) {
    if (count >= min) {
      round = unseen(round, seen);
      rounds.push(round);
    }
    round = advance(element, round, search);
  }
  return rounds.flat();
}

function capture(node: AST.CapturingGroup, from: Thread, search: Search): Thread[] {
  return either(node.alternatives, [from], search).map(({ at, groups }) => {
    search.budget.steps -= Math.abs(at - from.at);
    return { at, groups: { ...groups, [node.start]: search.text.substring(from.at, at) } };
  });
}

function refer({ resolved }: AST.Backreference, { at, groups }: Thread, { text, flags }: Search): Thread[] {
  const earlier = Array.isArray(resolved) ? undefined : groups?.[resolved.start];
  if (earlier === undefined) return [];
  const here = text.slice(at, at + earlier.length);
  const same = flags.includes("i") ? here.toLowerCase() === earlier.toLowerCase() : here === earlier;
  return same ? [{ at: at + earlier.length, groups }] : [];
}

function holds(node: AST.Assertion, thread: Thread, search: Search): boolean {
  if (!("alternatives" in node)) return isAtBoundary(node, search.text, thread.at, search.flags);
  const found = either(node.alternatives, [thread], { ...search, backwards: node.kind === "lookbehind" });
  return node.negate === (found.length === 0);
}

function flagsInside({ modifiers }: AST.Group, outer: string): string {
  const [added = "", removed = ""] = modifiers?.raw.split("-") ?? [];
  return [...(outer + added)].filter((flag) => !removed.includes(flag)).join("");
}

/** Where the threads stand after `node`. Those that it does not match are dropped. */
function advance(node: AST.Element, threads: Thread[], search: Search): Thread[] {
  if (threads.length === 0) return threads;
  search.budget.steps -= threads.length + 3;
  if (search.budget.steps < 0) throw new OutOfSteps();
  switch (node.type) {
    case "Quantifier":
      return repeat(node, threads, search);
    case "Group":
      return either(node.alternatives, threads, { ...search, flags: flagsInside(node, search.flags) });
    case "CapturingGroup":
      if (node.references.length === 0) return either(node.alternatives, threads, search);
      return threads.flatMap((thread) => capture(node, thread, search));
    case "Backreference":
      return threads.flatMap((thread) => refer(node, thread, search));
    case "Assertion":
      return threads.filter((thread) => holds(node, thread, search));
    default: {
      const [read, step] = search.backwards ? [-1, -1] : [0, 1];
      const matches = (character: string | undefined) => character && matchesCharacter(node, character, search.flags);
      return threads
        .filter(({ at }) => matches(search.text[at + read]))
        .map(({ at, groups }) => ({ at: at + step, groups }));
    }
  }
}

/** Python's `re.search`, as a yes or no. Throws `OutOfSteps` when the budget is spent. */
export function search({ tree, flags }: Regex, text: string, budget: SearchBudget): boolean {
  const starts = Array.from({ length: text.length + 1 }, (_, at) => ({ at }));
  return either(tree.alternatives, starts, { text, flags, budget, backwards: false }).length > 0;
}
