import { safeMessage, safeReply, safeSuggestion } from "@secondlook/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { asShown } from "../../protocol/src/call.ts";

test.each([
  ["two\r\nlines", "two\nlines"],
  ["\x1b[31mred\x1b[0m", "red"],
  ["a.ts, … — “b”", 'a.ts, ... - "b"'],
  ["café\u202e\x07🙂", "caf<U+00E9><U+202E><U+0007><U+1F642>"],
  ["x".repeat(2001), `${"x".repeat(1997)}...`],
])("message %#", (message, shown) => expect(safeMessage(message)).toBe(shown));

test.each(["ls café/", "a\nb", "a\tb", "x".repeat(1001), " "])("drops suggestion %#", (suggestion) => {
  expect(safeSuggestion(suggestion)).toBeUndefined();
});

test("the terminal shows a safe reply unaltered", () => {
  const text = fc.oneof(fc.string(), fc.string({ unit: "binary", maxLength: 3000, size: "max" }));
  const property = fc.property(text, text, (message, suggestion) => {
    const reply = safeReply({ verdict: "ask", message, suggestion });
    expect(asShown(reply)).toEqual({ message: reply.message ?? "", suggestion: reply.suggestion ?? "" });
  });
  fc.assert(property, { seed: 1 });
});
