import type { HttpBackend } from "../backend.ts";
import { type Prompt, REPLY_SCHEMA } from "../prompt.ts";

interface Api {
  readonly url: string;
  readonly path: string;
  /** Read only for the default `url`, so that a key cannot go to a server that it was not made for. */
  readonly keyVariable: string;
  headers(key: string | undefined): Record<string, string>;
  /** The least that any server takes. */
  body(prompt: Prompt, backend: HttpBackend): object;
  /** Settings that some servers and models refuse. Each is tried in turn, and gives up a little of the one before. */
  attempts(backend: HttpBackend): readonly object[];
}

/** A verdict is short, but a model that cannot be kept from thinking counts its thoughts against the same cap. */
const MAX_TOKENS = 4096;

const OPENAI_FORMAT = {
  response_format: { type: "json_schema", json_schema: { name: "verdict", strict: true, schema: REPLY_SCHEMA } },
};

/** Ollama stops thinking for `reasoning_effort`, and llama.cpp and vLLM for `chat_template_kwargs`, which is no standard. */
function compatibleAttempts(): object[] {
  const capped = { ...OPENAI_FORMAT, max_tokens: MAX_TOKENS, temperature: 0 };
  const quick = { ...capped, reasoning_effort: "none" };
  return [
    { ...quick, chat_template_kwargs: { enable_thinking: false } },
    quick,
    capped,
    // A gateway to OpenAI's reasoning models takes neither a temperature nor the cap's older name.
    { ...OPENAI_FORMAT, max_completion_tokens: MAX_TOKENS },
    { max_tokens: MAX_TOKENS },
    {},
  ];
}

const openai: Api = {
  url: "https://api.openai.com/v1",
  path: "/chat/completions",
  keyVariable: "OPENAI_API_KEY",
  headers: (key): Record<string, string> => (key ? { authorization: `Bearer ${key}` } : {}),
  body: ({ system, user }, { model }) => ({
    model,
    stream: false,
    messages: [
      { role: "system", content: system },
      { role: "user", content: user },
    ],
  }),
  attempts: ({ url = openai.url }) => (url.startsWith(openai.url) ? [OPENAI_FORMAT, {}] : compatibleAttempts()),
};

const anthropic: Api = {
  url: "https://api.anthropic.com/v1",
  path: "/messages",
  keyVariable: "ANTHROPIC_API_KEY",
  headers: (key) => ({ "anthropic-version": "2026-10-21", ...(key && { "x-api-key": key }) }),
  body: ({ system, user }, { model = "claude-haiku-5-5" }) => ({
    model,
    max_tokens: MAX_TOKENS,
    system,
    messages: [{ role: "user", content: user }],
  }),
  attempts() {
    const format = { type: "json_schema", schema: REPLY_SCHEMA };
    // The default model thinks unless its effort is low. Older ones have no such setting.
    return [{ output_config: { format, effort: "low" } }, { output_config: { format } }, {}];
  },
};

export const APIS = { openai, anthropic };
