import fc from "fast-check";
import { expect, test } from "vitest";
import { amount, describe } from "../../src/facts/loss.ts";

test("the reason holds the names that fit, and the detail the rest", () => {
  const claim = "Discards your edits to 3 files";
  expect(describe({ claim, names: ["a", "b", "c"] })).toEqual({ reason: `${claim}: a, b, c.`, detail: undefined });
  expect(describe({ claim, names: ["src/ledger.ts", "src/report.ts", "src/tax.ts"] })).toEqual({
    reason: `${claim}: src/ledger.ts, ...`,
    detail: "The rest: src/report.ts, src/tax.ts.",
  });
  const long = "x".repeat(50);
  expect(describe({ claim, names: [long] })).toEqual({ reason: `${claim}.`, detail: `Namely: ${long}.` });
});

test("control and non-ASCII characters are spelled out", () => {
  expect(describe({ claim: "Deletes", names: ["é\u202e\n\x1b[2J"] }).reason).toBe(
    "Deletes: é\\u{202e}\\u{a}\\u{1b}[2J.",
  );
});

test("any claim and names give a reason of under 60 printable characters", () => {
  const text = fc.string({ unit: "binary", maxLength: 80 });
  const property = fc.property(text, fc.array(text), (claim, names) => {
    expect(describe({ claim, names }).reason).toMatch(/^\P{Cc}{1,59}$/u);
  });
  fc.assert(property, { seed: 1 });
});

test("amounts", () => {
  expect(amount({ names: ["a"], isPartial: false }, "file")).toBe("1 file");
  expect(amount({ names: Array(2000), isPartial: true }, "file")).toBe("at least 2,000 files");
});
