import cline from "../src/agents/cline.ts";
import type { AgentName } from "../src/agents/index.ts";
import kimi from "../src/agents/kimi.ts";
import pi from "../src/agents/pi.ts";
import qwen from "../src/agents/qwen.ts";

/** What each agent sends its hook about a shell command. */
export const PAYLOADS: Record<Exclude<AgentName, "opencode">, (command: string, cwd: string) => object> = {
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
  qwen: qwen.dialect.sample,
  kimi: kimi.dialect.sample,
  pi: pi.dialect.sample,
  cline: cline.dialect.sample,
};

export const fileToolCall = (tool_name: string, tool_input: object, cwd: string): string =>
  JSON.stringify({ ...PAYLOADS["claude-code"]("", cwd), tool_name, tool_input });
