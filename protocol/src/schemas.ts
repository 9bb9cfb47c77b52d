import * as z from "zod/mini";

const text = (description: string) => z.string().check(z.describe(description));

export const requestSchema = z.object({
  version: z.literal(1),
  command: text("The line as typed. It may be a password."),
  cwd: z._default(text("The folder of the tab's foreground process. May be empty."), ""),
  tab: z._default(text("The tab's name. May be empty."), ""),
  transcript: z.optional(text("Present, though perhaps empty, only after need_transcript.")),
});

export const verdictSchema = z.enum(["allow", "ask", "block", "need_transcript"]);

export const replySchema = z.object({
  verdict: verdictSchema,
  message: z.optional(text("Shown as ASCII, up to 2,000 characters.")),
  suggestion: z.optional(text("A safer line: up to 1,000 printable ASCII characters.")),
});

export type Request = z.infer<typeof requestSchema>;
export type Verdict = z.infer<typeof verdictSchema>;
export type Reply = z.infer<typeof replySchema>;

/** Says what is wrong with a value without quoting it. */
export function explainMismatch(schema: typeof requestSchema | typeof replySchema, value: unknown): string | undefined {
  const issue = schema.safeParse(value).error?.issues[0];
  if (!issue) return undefined;
  if (issue.path.length === 0) return "not a JSON object";
  const expected = issue.code === "invalid_value" ? issue.values.join(" or ") : "a string";
  return `"${issue.path.join(".")}" must be ${expected}`;
}
