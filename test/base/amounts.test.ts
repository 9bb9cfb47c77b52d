import { expect, test } from "vitest";
import { counted, size } from "../../src/base/amounts.ts";

test("sizes", () => {
  expect([0, 999, 1000, 1_540_000, 3e12].map(size)).toEqual(["0 B", "999 B", "1 kB", "1.5 MB", "3 TB"]);
});

test("counts", () => {
  expect([1, 0, 1_234_567].map((count) => counted(count, "copy", "copies"))).toEqual([
    "1 copy",
    "0 copies",
    "1,234,567 copies",
  ]);
});
