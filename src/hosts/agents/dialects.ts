// The replies are not interchangeable: to most hosts, another host's denial means "run it".
// None of them is an approval, which would skip the host's own permission prompt.
import type { Places } from "../../base/os/places.ts";
import type { Line } from "../../guard/types.ts";
import type { Analysis } from "../../model/analysis.ts";
import type { AgentName } from "../names.ts";
import type { ToolCall } from "./calls.ts";
import { inCodexFolder } from "./codex-folder.ts";
import { followOpenHands, inOpenHandsFolder } from "./openhands-folder.ts";
import { folderFrom, type Payload, parseObject, textIn } from "./payload.ts";
import { TOOLS, type Tools } from "./tools.ts";

export interface Dialect {
  readonly tools: Tools;
  /** Undefined if the payload has nothing to judge. */
  call(payload: Payload): ToolCall | undefined;
  /** Puts a shell line in its real folder, where the payload's may be another. */
  locate?(line: Line, payload: Payload, places: Places): Line;
  /** Hears of each shell line that is let through. */
  follow?(analysis: Analysis, payload: Payload, places: Places): void;
  deny(reason: string): object;
  /** Absent where the host cannot be relied on to ask. */
  ask?(reason: string): object;
  /** No objection, with a note for the person if the host can show one. Undefined is an empty stdout. */
  pass(note: string | undefined): object | undefined;
}

/** Claude Code raises it for a command in the text of a skill or a slash command. */
export const SKILL_EVENT = "PreSkillShellCommand";

const toolCall = (payload: Payload, cwd = folderFrom(payload.cwd)): ToolCall => ({
  name: textIn(payload, "tool_name"),
  input: payload.tool_input,
  cwd,
});

const decision = (hookEventName: string, permissionDecision: string) => (permissionDecisionReason: string) => ({
  hookSpecificOutput: { hookEventName, permissionDecision, permissionDecisionReason },
});

/** The host does not say which hook a note comes from. */
const shownToUser = (note: string) => ({ systemMessage: `secondlook: ${note}` });

const claudeCode: Dialect = {
  tools: TOOLS["claude-code"],
  call: toolCall,
  deny: decision("PreToolUse", "deny"),
  ask: decision("PreToolUse", "ask"),
  pass: (note) => (note ? shownToUser(note) : undefined),
};

/** Nobody is asked while a skill loads. */
const claudeCodeSkill: Dialect = { ...claudeCode, deny: decision(SKILL_EVENT, "deny"), ask: undefined };

/** Codex takes an ask for a failed hook, and runs the command. */
const codex: Dialect = { ...claudeCode, tools: TOOLS.codex, locate: inCodexFolder, ask: undefined };

const openhands: Dialect = {
  tools: TOOLS.openhands,
  // Input for a running process is judged too: that process may be a shell or a database client.
  call(payload) {
    const input = payload.tool_input as Payload | null | undefined;
    const isControlKey = input?.is_input === true && /^C-[a-z]$/.test(String(input.command));
    return isControlKey ? undefined : toolCall(payload, folderFrom(payload.working_dir));
  },
  locate: inOpenHandsFolder,
  follow: followOpenHands,
  deny: (reason) => ({ decision: "deny", reason }),
  pass: () => undefined,
};

/** Gemini's undocumented ask would replace the user's own deny rule with a prompt. */
const gemini: Dialect = {
  tools: TOOLS.gemini,
  call: toolCall,
  deny: (reason) => ({ decision: "deny", reason }),
  pass: (note) => (note ? shownToUser(note) : {}),
};

const permission = (answer: string) => (reason: string) => ({
  permission: answer,
  user_message: reason,
  agent_message: reason,
});

const cursor: Dialect = {
  tools: { ...TOOLS.cursor, Shell: "shell" },
  call(payload) {
    const { hook_event_name: event = "beforeShellExecution", workspace_roots: roots } = payload;
    const root = folderFrom(Array.isArray(roots) && roots[0]);
    if ("tool_name" in payload) return toolCall(payload, folderFrom(root, payload.cwd));
    if (event === "beforeReadFile") return { name: "Read", input: payload, cwd: root };
    return event === "beforeShellExecution" ? { name: "Shell", input: payload, cwd: root } : undefined;
  },
  deny: permission("deny"),
  ask: permission("ask"),
  // An empty stdout would count as a failure.
  pass: () => ({}),
};

/** Cursor asks only about shell commands, and only on their own event. */
const cursorTool: Dialect = { ...cursor, ask: undefined };

const copilot: Dialect = {
  tools: TOOLS.copilot,
  call(payload) {
    const { toolArgs } = payload;
    const isJson = typeof toolArgs === "string" && toolArgs.trimStart().startsWith("{");
    const input = isJson ? parseObject(toolArgs, '"toolArgs"') : toolArgs;
    // Its `grep` and `rg` are one tool, which lists files unless told otherwise.
    return { name: textIn(payload, "toolName").replace(/^grep$/, "rg"), input, cwd: folderFrom(payload.cwd) };
  },
  deny: (reason) => ({ permissionDecision: "deny", permissionDecisionReason: reason }),
  ask: (reason) => ({ permissionDecision: "ask", permissionDecisionReason: reason }),
  pass: () => undefined,
};

const DIALECTS = { codex, openhands, gemini, copilot };

/** Other hosts load Claude Code's hook files and plugins too, and would run the command on its ask. */
export function dialectOf(host: AgentName, payload: Payload): Dialect {
  const { hook_event_name: event } = payload;
  if (host === "cursor") return (event ?? "beforeShellExecution") === "beforeShellExecution" ? cursor : cursorTool;
  if (host !== "claude-code") return DIALECTS[host];
  if ("event_type" in payload) return openhands;
  if ("cursor_version" in payload) return cursorTool;
  if ("turn_id" in payload) return codex;
  return event === SKILL_EVENT ? claudeCodeSkill : claudeCode;
}
