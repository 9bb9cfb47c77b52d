import { readFileSync } from "node:fs";
import { load } from "js-yaml";
import { split } from "shlex";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { attempt } from "../../src/base/attempt.ts";

test.each<[string, () => unknown]>([
  ["a missing file", () => readFileSync("/nowhere/at/all")],
  ["a path with a zero byte", () => readFileSync("a\0b")],
  ["bad JSON", () => JSON.parse("{")],
  ["bad YAML", () => load("a: [")],
  ["bad TOML", () => parse("a =")],
  ["an open quote", () => split("'a")],
  ["a bad URL", () => new URL("//")],
])("%s is an answer", (_, action) => {
  expect(attempt(action)).toBeUndefined();
});

test.each<[string, () => unknown]>([
  ["a missing export", () => JSON.parse("{}").parse()],
  ["an argument of the wrong type", () => readFileSync(JSON.parse("{}").path)],
  ["a length out of range", () => "a".repeat(-1)],
])("%s is our fault, and goes on up", (_, action) => {
  expect(() => attempt(action)).toThrow();
});
