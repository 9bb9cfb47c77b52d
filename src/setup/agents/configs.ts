import type { Environment } from "../../base/os/places.ts";
import { SKILL_EVENT } from "../../hosts/agents/dialects.ts";
import { TOOLS } from "../../hosts/agents/tools.ts";
import type { AgentName } from "../../hosts/names.ts";
import { HOOK_SECONDS } from "../handlers.ts";

export interface HookEvent {
  readonly name: string;
  /** Left out, the event has no matcher. */
  readonly tools?: readonly string[];
  /** The first release that knows it. */
  readonly since?: { readonly program: string; readonly version: string };
}

/** Where and how one agent keeps the user's hooks. Each has them in a list at `hooks.EVENT`. */
export interface HookConfig {
  /** In the home folder. */
  readonly folder: string;
  /** The agent's own way of moving `folder`. */
  movedTo?(env: Environment): string | undefined;
  readonly file: string;
  readonly events: readonly HookEvent[];
  entry(command: string, matcher: string | undefined): object;
  /** What the file must have beside `hooks`. */
  readonly header?: Readonly<Record<string, unknown>>;
  readonly allowsComments?: boolean;
  /** It refuses a command whose hook is missing, even when we mean to fail open. */
  readonly deniesOnCrash?: boolean;
  /** It also takes the event as `pre_tool_use`, and with no `hooks` around it. */
  readonly hasTwoLayouts?: boolean;
  /** A project's file that is read in place of the user's. */
  readonly hiddenBy?: string;
  readonly afterword?: string;
  /** A call of its shell tool. */
  payload(command: string, cwd: string): object;
}

const group = (timeout: number) => (command: string, matcher: string | undefined) => ({
  matcher,
  hooks: [{ type: "command", command, timeout }],
});

const onTools = (name: string, host: AgentName): HookEvent => ({ name, tools: Object.keys(TOOLS[host]) });

const toolCall = (tool_name: string) => (command: string, cwd: string) => ({ cwd, tool_name, tool_input: { command } });

export const CONFIGS: Readonly<Record<AgentName, HookConfig>> = {
  "claude-code": {
    folder: ".claude",
    movedTo: (env) => env.CLAUDE_CONFIG_DIR,
    file: "settings.json",
    events: [
      onTools("PreToolUse", "claude-code"),
      { name: SKILL_EVENT, since: { program: "claude", version: "2.1.332" } },
    ],
    entry: group(HOOK_SECONDS),
    payload: toolCall("Bash"),
  },
  openhands: {
    folder: ".openhands",
    movedTo: (env) => env.OH_PERSISTENCE_DIR,
    file: "hooks.json",
    events: [onTools("PreToolUse", "openhands")],
    entry: group(HOOK_SECONDS),
    hasTwoLayouts: true,
    hiddenBy: ".openhands/hooks.json",
    afterword: "A project's own .openhands/hooks.json is read in place of this file: use the plugin there.",
    payload: (command, working_dir) => ({ working_dir, tool_name: "terminal", tool_input: { command } }),
  },
  codex: {
    folder: ".codex",
    movedTo: (env) => env.CODEX_HOME,
    file: "hooks.json",
    events: [onTools("PreToolUse", "codex")],
    entry: group(HOOK_SECONDS),
    afterword: "Codex skips a new or changed hook until you trust it: start Codex and type /hooks.",
    payload: toolCall("Bash"),
  },
  gemini: {
    folder: ".gemini",
    movedTo: (env) => env.GEMINI_CLI_HOME && `${env.GEMINI_CLI_HOME}/.gemini`,
    file: "settings.json",
    events: [onTools("BeforeTool", "gemini")],
    entry: group(HOOK_SECONDS * 1000),
    allowsComments: true,
    deniesOnCrash: true,
    afterword: "Gemini CLI runs hooks only in a folder that you have trusted.",
    payload: toolCall("run_shell_command"),
  },
  cursor: {
    folder: ".cursor",
    file: "hooks.json",
    events: [{ name: "beforeShellExecution" }, onTools("preToolUse", "cursor")],
    entry: (command, matcher) => ({ command, matcher, timeout: HOOK_SECONDS }),
    header: { version: 1 },
    allowsComments: true,
    payload: (command, cwd) => ({ command, cwd }),
  },
  copilot: {
    folder: ".copilot",
    movedTo: (env) => env.COPILOT_HOME,
    file: "hooks/secondlook.json",
    events: [onTools("preToolUse", "copilot")],
    entry: (command, matcher) => ({ type: "command", matcher, command, timeoutSec: HOOK_SECONDS }),
    header: { version: 1 },
    deniesOnCrash: true,
    payload: (command, cwd) => ({ cwd, toolName: "bash", toolArgs: JSON.stringify({ command }) }),
  },
};

export const configFolder = (config: HookConfig, home: string | undefined, env: Environment): string | undefined =>
  config.movedTo?.(env) || (home && `${home}/${config.folder}`);

export function settingsPath(config: HookConfig, home: string | undefined, env: Environment): string | undefined {
  const folder = configFolder(config, home, env);
  return folder && `${folder}/${config.file}`;
}
