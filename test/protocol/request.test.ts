import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeRequest } from "../../protocol/src/exchange.ts";
import { jsonSchemas } from "../../protocol/src/json-schema.ts";
import { TRANSCRIPT_LIMIT } from "../../protocol/src/long-transcript.ts";
import { asRequest, parseRequest } from "../../protocol/src/request.ts";
import { requestSchema } from "../../protocol/src/schemas.ts";
import { PROTOCOL } from "./support.ts";

test("the quick check agrees with the schema", () => {
  const mostly = (usual: fc.Arbitrary<unknown>) => fc.oneof({ arbitrary: usual, weight: 5 }, fc.jsonValue());
  const text = mostly(fc.string());
  const fields = { version: mostly(fc.constant(1)), command: text, cwd: text, tab: text, transcript: text, x: text };
  const agrees = (value: unknown) => void expect(asRequest(value)).toEqual(requestSchema.safeParse(value).data);
  fc.assert(fc.property(mostly(fc.record(fields, { requiredKeys: [] })), agrees), { seed: 1, numRuns: 2000 });
});

test.each([0, 1, 2, 3, 4, 5, 6, 7, 8])("a long transcript is cut to its tail between escapes, offset %i", async (n) => {
  const transcript = `${'é"\\'.repeat(TRANSCRIPT_LIMIT / 8)}${"x".repeat(n)}\nPassword: `;
  const request = await parseRequest(Buffer.from(encodeRequest({ version: 1, transcript, command: "ls" })));
  expect(request.command).toBe("ls");
  expect(request.transcript?.length).toBeLessThan(transcript.length);
  expect(request.transcript?.length).toBeGreaterThan(TRANSCRIPT_LIMIT / 4);
  expect(transcript.endsWith(String(request.transcript))).toBe(true);
});

test("a long command is never cut, whatever it says", async () => {
  const command = `first; "transcript": "${"x".repeat(TRANSCRIPT_LIMIT + 10)}`;
  const request = await parseRequest(Buffer.from(encodeRequest({ version: 1, tab: "transcript", command })));
  expect(request.command === command).toBe(true);
});

test.each(Object.entries(jsonSchemas()))("schema/%s.json is up to date", (name, schema) => {
  expect(JSON.parse(readFileSync(`${PROTOCOL}/schema/${name}.json`, "utf8"))).toEqual(schema);
});
