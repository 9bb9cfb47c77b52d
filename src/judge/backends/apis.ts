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
  /** Structured output and other settings that some servers and models refuse. */
  extras(backend: HttpBackend): object;
}

const MAX_TOKENS = 1024;

/** OpenAI's own reasoning models refuse these. Ollama stops thinking for the third, and llama.cpp for the fourth. */
const QUICK_AND_REPEATABLE = {
  max_tokens: MAX_TOKENS,
  temperature: 0,
  reasoning_effort: "none",
  chat_template_kwargs: { enable_thinking: false },
};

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
  extras: ({ url = openai.url }) => ({
    response_format: { type: "json_schema", json_schema: { name: "verdict", strict: true, schema: REPLY_SCHEMA } },
    ...(url.startsWith(openai.url) ? {} : QUICK_AND_REPEATABLE),
  }),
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
  extras: () => ({ output_config: { format: { type: "json_schema", schema: REPLY_SCHEMA } } }),
};

export const APIS = { openai, anthropic };
