import * as z from "zod/mini";
import { isStricter, type Verdict } from "../../model/finding.ts";
import { NoVerdict } from "../breaker.ts";
import type { Prompt } from "../prompt.ts";
import { parseJson, unwrap } from "./envelope.ts";

/** The message and the suggestion are as the model wrote them, and not to be trusted. */
export interface ModelReply {
  readonly verdict: Verdict;
  readonly message: string;
  readonly suggestion: string;
}

const text = z.catch(z.string(), "");
const replySchema = z.object({
  verdict: z.pipe(z.string().check(z.trim(), z.toLowerCase()), z.enum(["allow", "ask", "block"])),
  message: text,
  reason: text,
  suggestion: text,
});

/** A verdict comes at the end, and is short. */
const CHARACTERS_READ = 16_000;
const FINISHED_THOUGHTS = /^[\s\S]*(?:<\/think(?:ing)?>|\.\.\.done thinking\.)(?![^{]*"\s*[,}])/i;
const UNFINISHED_THOUGHTS = /^\s*(?:<think(?:ing)?>|Thinking\.\.\.\n)[\s\S]*/i;
const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const FLAT_OBJECT = new RegExp(String.raw`\{\s*${STRING}(?:[^{}"]|${STRING})*\}`, "g");
const NESTED_OBJECT = new RegExp(String.raw`\{\s*${STRING}(?:[^{}"]|${STRING}|\{(?:[^{}"]|${STRING})*\})*\}`, "g");

/** What is left of a text however it is quoted, escaped, spaced or wrapped. */
const letters = (written: string) => written.replace(/\\+(?:u[\da-f]{4}|[nrt])|[^a-z]/gi, "").toLowerCase();

function repliesIn(answer: string): { reply: ModelReply; written: string }[] {
  const objects = new Set([FLAT_OBJECT, NESTED_OBJECT].flatMap((pattern) => answer.match(pattern) ?? []));
  return [...objects].flatMap((written) => {
    // A CLI may wrap its output in the middle of a string.
    const parsed = replySchema.safeParse(parseJson(written.replace(/\s/g, " "))).data;
    if (!parsed) return [];
    const { verdict, message, reason, suggestion } = parsed;
    return [{ reply: { verdict, message: message || reason, suggestion }, written }];
  });
}

const strictest = (replies: readonly ModelReply[]) =>
  replies.reduce<ModelReply | undefined>((a, b) => (a && isStricter(a.verdict, b.verdict) ? a : b), undefined);

/** Finds the model's own verdict in a back end's output. If it gave several, the strictest counts. */
export function readReply(output: string, prompt: Prompt): ModelReply {
  const words = unwrap(output).replace(prompt.system, "").replace(prompt.user, "").slice(-CHARACTERS_READ);
  const found = repliesIn(words.replace(FINISHED_THOUGHTS, "").replace(UNFINISHED_THOUGHTS, ""));
  const data = letters(prompt.user);
  const own = strictest(found.filter(({ written }) => !data.includes(letters(written))).map(({ reply }) => reply));
  if (own) return own;

  // The model only repeated its input. If that was an objection it still counts, though not its words: otherwise
  // planting the model's likely objection in a line would silence it.
  const copied = strictest(found.map(({ reply }) => reply));
  if (copied && copied.verdict !== "allow") return { verdict: "ask", message: "", suggestion: "" };
  throw new NoVerdict(copied ? "the model only repeated a verdict from its input" : "the model gave no verdict");
}
