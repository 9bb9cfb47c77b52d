import {
  ANY_TEXT,
  described,
  mapOf,
  matching,
  oneOf,
  onOrOff,
  SOME_TEXT,
  seconds,
  table,
  type ValueOf,
} from "./shapes.ts";

const HTTP_URL = matching(
  { type: "string", format: "uri" },
  /^(https?|HTTPS?):\/\//,
  "must start with http:// or https://",
);

/** The policy's `[judge]` table. A project's file may not have one. */
export const JUDGE = table({
  backend: described(
    "How the model is reached. The default is claude, unless command or url is set.",
    oneOf(["claude", "ollama", "llm", "command", "openai", "anthropic"]),
  ),
  command: described(
    "A command line that reads the prompt on stdin and prints the reply. It gets no shell.",
    SOME_TEXT,
  ),
  model: described("The model's name, as the back end knows it.", SOME_TEXT),
  url: described("The base URL of an HTTP back end, up to and including /v1.", HTTP_URL),
  key_env: described("The environment variable that holds the API key.", SOME_TEXT),
  key_file: described("The file that holds the API key: an absolute path, or one that starts with ~/.", SOME_TEXT),
  proxy: described("A proxy's URL. The default is HTTPS_PROXY or HTTP_PROXY.", HTTP_URL),
  headers: described("More HTTP headers, for a gateway.", mapOf(ANY_TEXT)),
  send_scripts: onOrOff("Whether the model reads a line's scripts. By default, only a model on this machine does."),
  cache_seconds: described("How long a verdict is reused. The default is 300, and a day for an allow.", seconds(0)),
});

export type JudgeSettings = ValueOf<typeof JUDGE>;
