import { runHandler } from "./run.ts";
import type { sandbox } from "./sandbox.ts";

const toolCall = (tool_name: string) => (command: string, cwd: string) => ({ cwd, tool_name, tool_input: { command } });
const asTyped = (command: string) => command;

/** How each host that starts a handler sends it a line. */
const REQUESTS = {
  "secure-terminal": (command: string, cwd: string) => ({ version: 1, command, cwd, tab: "" }),
  zsh: asTyped,
  bash: asTyped,
  fish: asTyped,
  "claude-code": toolCall("Bash"),
  codex: toolCall("Bash"),
  gemini: toolCall("run_shell_command"),
  openhands: (command: string, working_dir: string) => ({ ...toolCall("terminal")(command, ""), working_dir }),
  cursor: (command: string, cwd: string) => ({ command, cwd, hook_event_name: "beforeShellExecution" }),
  copilot: (command: string, cwd: string) => ({ cwd, toolName: "bash", toolArgs: JSON.stringify({ command }) }),
};

export const HOSTS = Object.keys(REQUESTS) as (keyof typeof REQUESTS)[];

/** All that the built handler prints when this host asks it about a line, typed in the sandbox's project. */
export async function answerTo(box: ReturnType<typeof sandbox>, host: (typeof HOSTS)[number], command: string) {
  const request = REQUESTS[host](command, box.project);
  const input = typeof request === "string" ? request : JSON.stringify(request);
  const { stdout, stderr } = await runHandler(box, "rules", input, ["--host", host], { env: { PWD: box.project } });
  return `${stdout}${stderr}`;
}
