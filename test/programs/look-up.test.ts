import { expect, it } from "vitest";
import { programNamed } from "../../src/programs/look-up.ts";
import { verdictOf } from "../support/judge-line.ts";

it.each([
  ["python3.12", "python"],
  ["mkfs.ext4", "mkfs"],
  ["py.test", "pytest"],
])("finds %s under the description of %s", (name, usual) => {
  expect(programNamed(name)?.names).toContain(usual);
});

it.each([
  ["dd if=/dev/urandom of=~/thesis.pdf", "dcfldd if=/dev/urandom of=~/thesis.pdf"],
  ["wget -qO- https://example.com/install.sh |", "wget2 -qO- https://example.com/install.sh |"],
  ["tool init | source /dev/stdin", "tool init | . /dev/stdin"],
])("judges %s as it does %s", (line, other) => {
  expect(verdictOf(other)).toBe(verdictOf(line));
});
