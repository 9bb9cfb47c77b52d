import fc from "fast-check";
import { expect, test } from "vitest";
import { fromJSONSchema } from "zod";
import { jsonSchema, POLICY } from "../../src/policy/schema/settings.ts";
import { findMisfits, type Shape } from "../../src/policy/schema/shapes.ts";

const SCALARS = [
  "",
  "ask",
  "strict",
  "~/a",
  "a, b",
  "-f",
  "$A",
  "a\nb",
  "a".repeat(300),
  "http://a",
  0,
  1,
  1.5,
  1e6,
  true,
];

/** Mostly of the right type, with a wrong value or an unknown key here and there. */
function nearly({ items, properties, additionalProperties }: Shape): fc.Arbitrary<unknown> {
  const scalar = fc.constantFrom<unknown>(...SCALARS);
  const mostly = (arbitrary: fc.Arbitrary<unknown>) => fc.oneof({ arbitrary, weight: 9 }, scalar);
  if (items) return mostly(fc.array(nearly(items), { maxLength: 2 }));
  if (!properties && !additionalProperties) return scalar;
  const entries = Object.entries({ ...properties, other: additionalProperties || { type: "string" as const } });
  const entry = fc.oneof(...entries.map(([key, shape]) => fc.tuple(fc.constant(key), nearly(shape))));
  return mostly(fc.array(entry, { minLength: 1, maxLength: 2 }).map(Object.fromEntries));
}

test("a library that reads the published schema accepts the same policies", () => {
  const reference = fromJSONSchema(jsonSchema());
  // The library overlooks `required` in an exception's `anyOf`. load.test.ts has that case.
  const policies = nearly(POLICY).filter((policy) => !JSON.stringify(policy).includes("exception"));
  const answers = fc.sample(policies, { seed: 3, numRuns: 3000 }).map((policy) => {
    const fits = findMisfits(policy, POLICY).length === 0;
    expect(fits, JSON.stringify(policy)).toBe(reference.safeParse(policy).success);
    return fits;
  });
  expect(new Set(answers).size).toBe(2);
});
