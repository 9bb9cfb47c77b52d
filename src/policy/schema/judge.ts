import * as z from "zod/mini";

const text = (description: string) => z.optional(z.string().check(z.minLength(1), z.describe(description)));

/** The policy's `[judge]` table. A project's file may not have one. */
export const judgeSchema = () =>
  z.strictObject({
    backend: z.optional(
      z
        .enum(["claude", "ollama", "llm", "command", "openai", "anthropic"])
        .check(z.describe("How the model is reached. The default is claude, unless command or url is set.")),
    ),
    command: text("A command line that reads the prompt on stdin and prints the reply. It is run without a shell."),
    model: text("The model's name, as the back end knows it."),
    url: z.optional(
      z.url({ protocol: /^https?$/ }).check(z.describe("The base URL of an HTTP back end, up to and including /v1.")),
    ),
    key_env: text("The environment variable that holds the API key."),
    key_file: text("The file that holds the API key: an absolute path, or one that starts with ~/."),
    proxy: z.optional(
      z.url({ protocol: /^https?$/ }).check(z.describe("A proxy's URL. The default is HTTPS_PROXY or HTTP_PROXY.")),
    ),
    headers: z.optional(z.record(z.string(), z.string()).check(z.describe("More HTTP headers, for a gateway."))),
    send_scripts: z.optional(
      z
        .boolean()
        .check(
          z.describe(
            "Whether the model reads the scripts that a line runs. By default, only a model on this machine does.",
          ),
        ),
    ),
    cache_seconds: z.optional(
      z
        .int()
        .check(
          z.gte(0),
          z.lte(86_400),
          z.describe("How long a verdict is reused. 0 is never. The default is 300, and a day for an allow."),
        ),
    ),
  });

export type JudgeSettings = z.infer<ReturnType<typeof judgeSchema>>;
