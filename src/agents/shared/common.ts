// What several agents have in common, mostly by following Claude Code.
import { textAt } from "../../base/parsed.ts";
import type { Dialect, HookEvent, JsonHooks, Notes, ToolCall, Tools } from "./agent.ts";
import { folderFrom, type Payload, textIn } from "./payload.ts";

export const MCP_TOOLS = "mcp__.*";

export function before(name: string, tools: Tools, ...patterns: string[]): HookEvent {
  return { name, when: "before", tools: [...Object.keys(tools), ...patterns], reachesModel: true };
}

/** Nothing goes while a tool only reads. */
export function after(name: string, tools: Tools, ...patterns: string[]): HookEvent {
  const changing = Object.entries(tools).flatMap(([tool, kind]) => (/^(?:read|search)/.test(kind) ? [] : tool));
  return { name, when: "after", tools: [...changing, ...patterns], reachesModel: true };
}

export function toolCall(payload: Payload, cwd = folderFrom(payload.cwd)): ToolCall {
  const name = textIn(payload, "tool_name");
  const id = textAt(payload, "tool_use_id") ?? textAt(payload, "tool_call_id");
  return { name, input: payload.tool_input, cwd, id, mcp: name.startsWith("mcp__") ? { tool: name } : undefined };
}

const event = (payload: Payload) => textAt(payload, "hook_event_name") ?? "PreToolUse";

const decision = (permissionDecision: string) => (permissionDecisionReason: string, payload: Payload) => ({
  hookSpecificOutput: { hookEventName: event(payload), permissionDecision, permissionDecisionReason },
});

function pass({ forPerson, forModel }: Notes, payload: Payload): object | undefined {
  const hookSpecificOutput = forModel && { hookEventName: event(payload), additionalContext: forModel };
  return forPerson || forModel ? { systemMessage: forPerson, hookSpecificOutput } : undefined;
}

export const claudeDialect = (shellTool: string): Dialect => ({
  event,
  session: (payload) => textAt(payload, "session_id"),
  call: toolCall,
  deny: decision("deny"),
  ask: decision("ask"),
  pass,
  sample: (command, cwd) => ({ cwd, tool_name: shellTool, tool_input: { command } }),
});

export const cannotAsk = (): undefined => undefined;

export const hookGroup: JsonHooks["entry"] = (command, matcher, timeout) => ({
  matcher,
  hooks: [{ type: "command", command, timeout }],
});

export const isTrue = (value: unknown): boolean => value === true;
export const isFalse = (value: unknown): boolean => value === false;
export const settingsIn = (folder: string): string[] => [`${folder}/settings.json`, `${folder}/settings.local.json`];
