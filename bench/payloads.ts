import type { AgentName } from "../src/hosts/names.ts";

/** What each agent sends its hook about a shell command. */
export const PAYLOADS: Record<AgentName, (command: string, cwd: string) => object> = {
  "claude-code": (command, cwd) => ({
    session_id: "bench",
    hook_event_name: "PreToolUse",
    cwd,
    tool_name: "Bash",
    tool_input: { command },
  }),
  codex: (command, cwd) => ({ turn_id: "1", cwd, tool_name: "Bash", tool_input: { command } }),
  openhands: (command, cwd) => ({ working_dir: cwd, tool_name: "terminal", tool_input: { command } }),
  gemini: (command, cwd) => ({ cwd, tool_name: "run_shell_command", tool_input: { command } }),
  cursor: (command, cwd) => ({ cwd, command }),
  copilot: (command, cwd) => ({ cwd, toolName: "bash", toolArgs: { command } }),
};

export const fileToolCall = (tool_name: string, tool_input: object, cwd: string): string =>
  JSON.stringify({ ...PAYLOADS["claude-code"]("", cwd), tool_name, tool_input });
