import * as z from "zod/mini";
import { attempt } from "../../base/attempt.ts";
import { NoVerdict } from "../breaker.ts";

const text = z.nullish(z.string());
const failure = z.object({ error: z.union([z.string(), z.object({ message: z.string() })]) });
const claudeResult = z.object({
  type: z.literal("result"),
  subtype: text,
  is_error: z.optional(z.boolean()),
  result: text,
  structured_output: z.optional(z.unknown()),
});
const choice = z.object({
  finish_reason: text,
  message: z.object({ content: text, refusal: text, reasoning_content: text }),
});
const chatCompletion = z.object({ choices: z.tuple([choice], choice) });
const anthropicMessage = z.object({ stop_reason: text, content: z.array(z.object({ type: z.string(), text })) });
/** From gemini, Ollama's two APIs, codex, and scripts that wrap a model. */
const plainEnvelope = z.object({
  response: text,
  result: text,
  message: z.optional(z.object({ content: z.string() })),
  item: z.optional(z.object({ type: z.literal("agent_message"), text: z.string() })),
  // An object with a verdict is the reply itself.
  verdict: z.optional(z.never()),
});

export const parseJson = (json: string): unknown => attempt(() => JSON.parse(json));

function requireFinished(reason: string | null | undefined): void {
  if (!reason || ["stop", "end_turn", "eos"].includes(reason)) return;
  if (reason === "refusal" || reason === "content_filter") throw new NoVerdict("the model refused to answer");
  throw new NoVerdict(`the model stopped early (${reason})`);
}

function openEnvelope(value: unknown): string | undefined {
  const claude = claudeResult.safeParse(value).data;
  if (claude) return claude.structured_output ? JSON.stringify(claude.structured_output) : (claude.result ?? "");

  const chat = chatCompletion.safeParse(value).data?.choices[0];
  if (chat) {
    const { content, refusal, reasoning_content } = chat.message;
    requireFinished(refusal ? "refusal" : chat.finish_reason);
    // LM Studio files a thinking model's structured answer under its reasoning.
    return content || (reasoning_content && parseJson(reasoning_content) ? reasoning_content : "");
  }

  const anthropic = anthropicMessage.safeParse(value).data;
  if (anthropic) {
    requireFinished(anthropic.stop_reason);
    return anthropic.content.map((block) => (block.type === "text" ? block.text : "")).join("");
  }
  const plain = plainEnvelope.safeParse(value).data;
  return plain?.response ?? plain?.result ?? plain?.message?.content ?? plain?.item?.text;
}

/** The JSON values in a program's output, last first: one value, a list of events, or an event on each line. */
const valuesIn = (output: string): unknown[] =>
  [parseJson(output) ?? output.split("\n").map(parseJson)].flat().filter(Boolean).reverse();

/** The error that a CLI's or server's JSON reports, if it does. */
export function reportedError(output: string): string | undefined {
  const [last] = valuesIn(output);
  const error = failure.safeParse(last).data?.error;
  if (error) return typeof error === "string" ? error : error.message;
  const { is_error, subtype, result } = claudeResult.safeParse(last).data ?? {};
  return is_error || (subtype && subtype !== "success") ? result || subtype || "unknown error" : undefined;
}

/** The model's own words, out of whatever JSON its CLI or server wraps them in. */
export function unwrap(output: string): string {
  const error = reportedError(output);
  if (error) throw new Error(error);
  for (const value of valuesIn(output)) {
    const words = openEnvelope(value);
    if (words !== undefined) return words;
  }
  return output;
}
