// The replies are not interchangeable: to most hosts, another host's denial means "run it".
// None of them is an approval, which would skip the host's own permission prompt.
import type { Line } from "../../guard/types.ts";
import type { AgentName } from "../names.ts";
import { lineIn, objectIn, type Payload, parseObject, textIn } from "./payload.ts";

export interface Dialect {
  /** Undefined for another tool's call. */
  line(payload: Payload): Line | undefined;
  deny(reason: string): object;
  /** Absent where the host cannot be relied on to ask. */
  ask?(reason: string): object;
  /** No objection, with a note for the person if the host can show one. Undefined is an empty stdout. */
  pass(note: string | undefined): object | undefined;
}

const toolInput = (payload: Payload, ...tools: string[]) =>
  tools.includes(textIn(payload, "tool_name")) ? objectIn(payload.tool_input, '"tool_input"') : undefined;

const preToolUse = (permissionDecision: string) => (permissionDecisionReason: string) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
});

const claudeCode: Dialect = {
  line(payload) {
    const input = toolInput(payload, "Bash", "PowerShell", "Monitor", "Shell");
    const watchesNoCommand = payload.tool_name === "Monitor" && input?.command === undefined;
    return input && !watchesNoCommand ? lineIn(input, payload.cwd, input.cwd, input.workdir) : undefined;
  },
  deny: preToolUse("deny"),
  ask: preToolUse("ask"),
  pass: (note) => (note ? { systemMessage: note } : undefined),
};

/** Codex takes an ask for a failed hook, and runs the command. */
const codex: Dialect = { ...claudeCode, ask: undefined };

const openhands: Dialect = {
  // Input for a running process is judged too: that process may be a shell or a database client.
  line(payload) {
    const input = toolInput(payload, "terminal", "execute_bash");
    const isControlKey = input?.is_input === true && /^C-[a-z]$/.test(String(input.command));
    return input && !isControlKey ? lineIn(input, payload.working_dir) : undefined;
  },
  deny: (reason) => ({ decision: "deny", reason }),
  pass: () => undefined,
};

/** Gemini's undocumented ask would replace the user's own deny rule with a prompt. */
const gemini: Dialect = {
  line(payload) {
    const input = toolInput(payload, "run_shell_command");
    return input && lineIn(input, payload.cwd, input.dir_path);
  },
  deny: (reason) => ({ decision: "deny", reason }),
  pass: (note) => ({ systemMessage: note }),
};

const permission = (answer: string) => (reason: string) => ({
  permission: answer,
  user_message: reason,
  agent_message: reason,
});

const cursor: Dialect = {
  line(payload) {
    const { hook_event_name: event = "beforeShellExecution", workspace_roots: roots } = payload;
    if (event !== "beforeShellExecution") return undefined;
    return lineIn(payload, Array.isArray(roots) && roots[0], payload.cwd);
  },
  deny: permission("deny"),
  ask: permission("ask"),
  // An empty stdout would count as a failure.
  pass: () => ({}),
};

const copilot: Dialect = {
  line(payload) {
    if (!["bash", "powershell"].includes(textIn(payload, "toolName"))) return undefined;
    const { toolArgs } = payload;
    const input = typeof toolArgs === "string" ? parseObject(toolArgs, '"toolArgs"') : objectIn(toolArgs, '"toolArgs"');
    return lineIn(input, payload.cwd);
  },
  deny: (reason) => ({ permissionDecision: "deny", permissionDecisionReason: reason }),
  ask: (reason) => ({ permissionDecision: "ask", permissionDecisionReason: reason }),
  pass: () => undefined,
};

const DIALECTS = { "claude-code": claudeCode, codex, openhands, gemini, cursor, copilot };

/** Other hosts load Claude Code's hook files and plugins too, and would run the command on its ask. */
export function dialectOf(host: AgentName, payload: Payload): Dialect {
  if (host !== "claude-code") return DIALECTS[host];
  if ("event_type" in payload) return openhands;
  if ("cursor_version" in payload) return { ...cursor, line: claudeCode.line, ask: undefined };
  return "turn_id" in payload ? codex : claudeCode;
}
