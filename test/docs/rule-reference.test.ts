import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { ruleReference } from "../../scripts/rule-reference-text.ts";

it("has a current rule reference: if not, `npm run reference`", () => {
  expect(readFileSync(new URL("../../docs/rule-reference.md", import.meta.url), "utf8")).toBe(ruleReference());
});
