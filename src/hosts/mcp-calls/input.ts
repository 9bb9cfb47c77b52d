import { attempt } from "../../base/attempt.ts";
import { wordsOf } from "./names.ts";

/** A call's arguments, by their names in snake case. */
export type Input = ReadonlyMap<string, unknown>;

const entriesOf = (value: unknown) => (typeof value === "object" && value !== null ? Object.entries(value) : []);

/** Some hosts send the arguments as JSON text, and some servers want them inside one object. */
export function readInput(input: unknown): Input {
  const outer = entriesOf(typeof input === "string" ? attempt(() => JSON.parse(input)) : input);
  const inner = outer.flatMap(([name, value]) =>
    ["params", "input", "request"].includes(name) ? entriesOf(value) : [],
  );
  return new Map([...inner, ...outer].map(([name, value]) => [wordsOf(name).join("_"), value]));
}

/** The texts under these names, and those in lists there. */
export const textsIn = (input: Input, names: readonly string[]): string[] =>
  names
    .flatMap((name) => input.get(name))
    .filter((value): value is string => typeof value === "string" && value !== "");
