import type { CommandBackend } from "../backend.ts";
import { asOneText, type Prompt, REPLY_SCHEMA } from "../prompt.ts";

interface ModelCall {
  readonly args: readonly string[];
  readonly input: string;
  readonly env?: Readonly<Record<string, string>>;
}

/** Without these, `claude --print` has tools, runs hooks, reads project files and keeps the session. */
const claudeOptions = (system: string) => [
  ...["--print", "--safe-mode", "--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence"],
  ...["--tools", "", "--setting-sources", "user", "--system-prompt", system],
  ...["--output-format", "json", "--json-schema", JSON.stringify(REPLY_SCHEMA)],
];

const CLAUDE_ENV = {
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  CLAUDE_CODE_MAX_RETRIES: "1",
};

/** How a program is given the prompt. The judged text always goes on stdin, where other users cannot see it. */
export function callFor({ preset, args }: CommandBackend, prompt: Prompt): ModelCall {
  switch (preset) {
    case "claude":
      return { args: [...args, ...claudeOptions(prompt.system)], input: prompt.user, env: CLAUDE_ENV };
    case "llm":
      // Its --schema is an error for many models.
      return { args: [...args, "-s", prompt.system, "--no-log", "--no-stream"], input: prompt.user };
    default:
      return { args, input: asOneText(prompt) };
  }
}
