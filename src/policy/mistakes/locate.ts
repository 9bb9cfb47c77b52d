import { readText } from "../../base/os/files.ts";
import type { Problem } from "../problem.ts";
import { tidyKey } from "../tidy.ts";

const HEADER = /^(\[\[?)([\w\s."'-]+)\]\]?\s*(#|$)/;
const ASSIGNMENT = /^([\w\s."'*-]+)=/;

const dotted = (key: string) => tidyKey(key).replace(/["'\s]/g, "");

/** Gives the line on which the value at a path is set, or else the nearest table around it. */
export function lineFinder(text: string): (path: readonly PropertyKey[]) => number | undefined {
  const lines = new Map<string, number>();
  const counts = new Map<string, number>();
  let table = "";
  for (const [index, line] of text.split("\n").entries()) {
    const [, brackets, name] = HEADER.exec(line.trim()) ?? [];
    const key = ASSIGNMENT.exec(line)?.[1];
    if (name) {
      const count = counts.get(dotted(name)) ?? 0;
      counts.set(dotted(name), count + 1);
      if (count === 0) lines.set(`.${dotted(name)}`, index + 1);
      table = brackets === "[[" ? `.${dotted(name)}.${count}` : `.${dotted(name)}`;
      lines.set(table, index + 1);
    } else if (key) lines.set(`${table}.${dotted(key)}`, index + 1);
  }
  return (path) =>
    path.map((_, end) => lines.get(`.${dotted(path.slice(0, end + 1).join("."))}`)).findLast((line) => line);
}

export type Mistake = Pick<Problem, "message" | "fix"> & { readonly at: readonly PropertyKey[] };

export function located(mistakes: readonly Mistake[], path: string): Problem[] {
  if (mistakes.length === 0) return [];
  const lineOf = lineFinder(readText(path) ?? "");
  return mistakes.map(({ at, ...mistake }) => ({ file: path, line: lineOf(at), ...mistake }));
}
