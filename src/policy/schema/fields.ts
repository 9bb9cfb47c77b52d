import * as z from "zod/mini";

export const described = <Schema extends z.ZodMiniType>(description: string, schema: Schema) =>
  z.optional(schema).check(z.describe(description));

// These end up in a dialog or an agent's context, so they hold no control characters.
export const text = (longest: number) =>
  z.string().check(
    z.regex(/\S/, "must not be empty"),
    // Plain ranges, as the JSON Schema's readers may not know \p.
    z.regex(
      /^[ -~\u00a0-\u200a\u200c-\u200d\u2010-\u2027\u2030-\u205f\u2070-\uffff]*$/,
      "must be one line of plain text",
    ),
    z.maxLength(longest, `must be at most ${longest} characters long`),
  );

export const path = () => text(1024).check(z.regex(/^[^$]*$/, "cannot hold a variable: write ~ for the home folder"));
export const rootedPath = () => path().check(z.regex(/^(\/|~$|~\/)/, "must start with / or ~/"));
export const commands = () =>
  z.array(text(1024).check(z.regex(/^[^,]*$|\S,\S/, "must be one command: give each its own quotes")));
