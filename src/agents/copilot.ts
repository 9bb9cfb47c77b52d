import { textAt } from "../base/parsed.ts";
import type { Agent, Tools } from "./shared/agent.ts";
import { after, before, isTrue, settingsIn } from "./shared/common.ts";
import { folderFrom, parseObject, textIn } from "./shared/payload.ts";

const tools: Tools = {
  bash: "shell",
  powershell: "shell",
  local_shell: "shell",
  create: "write",
  edit: "edit",
  str_replace_editor: "edit",
  apply_patch: "patch",
  view: "read",
  grep: "search-for-files",
  rg: "search-for-files",
};

/** An MCP tool is named `SERVER-TOOL`, and none of Copilot's own has a hyphen. */
const MCP_TOOLS = ".+-.+";
const FILE = "hooks/secondlook.json";

export default {
  home: { folder: ".copilot", movedBy: "COPILOT_HOME" },
  ownFiles: [
    ...[".copilot/", ".copilot/hooks", ".copilot/hooks/*.json", ".copilot/settings*", ".copilot/config.json"],
    ...[".github/hooks/", ".github/hooks/*.json", ".github/copilot/settings*", ".github/copilot/config.json"],
  ],
  tools,
  events: [
    before("preToolUse", tools, MCP_TOOLS),
    after("postToolUse", tools, MCP_TOOLS),
    after("postToolUseFailure", tools, MCP_TOOLS),
  ],
  dialect: {
    // Its payload does not name the event.
    event: (payload) => ("toolResult" in payload || "error" in payload ? "postToolUse" : "preToolUse"),
    session: (payload) => textAt(payload, "sessionId"),
    call(payload) {
      const name = textIn(payload, "toolName");
      const { toolArgs } = payload;
      const isJson = typeof toolArgs === "string" && toolArgs.trimStart().startsWith("{");
      const input = isJson ? parseObject(toolArgs, '"toolArgs"') : toolArgs;
      const mcp = name.includes("-") ? { tool: name } : undefined;
      const id = textAt(payload, "toolCallId");
      return { name, input, cwd: folderFrom(payload.cwd), id, mcp };
    },
    deny: (reason) => ({ permissionDecision: "deny", permissionDecisionReason: reason }),
    ask: (reason) => ({ permissionDecision: "ask", permissionDecisionReason: reason }),
    pass: ({ forModel }) => (forModel ? { additionalContext: forModel } : undefined),
    sample: (command, cwd) => ({ cwd, toolName: "bash", toolArgs: JSON.stringify({ command }) }),
  },
  settings: {
    kind: "json",
    file: FILE,
    entry: (command, matcher, timeoutSec) => ({ type: "command", matcher, command, timeoutSec }),
    header: { version: 1 },
    deniesOnCrash: true,
  },
  offSwitches({ own, project }) {
    const users = ["settings.json", "config.json", FILE].map((name) => `${own}/${name}`);
    // It obeys a project's settings for Claude Code too.
    const files = [...users, ...settingsIn(`${project}/.github/copilot`), ...settingsIn(`${project}/.claude`)];
    // The list holds only hashes.
    const warning = { text: "disabledHooks turns some hooks off, and ours may be one.", fix: `empty it in ${own}` };
    return [
      { files, key: "disableAllHooks", isOff: isTrue },
      { files: users, key: "disabledHooks", isOff: (keys) => Array.isArray(keys) && keys.length > 0, warning },
    ];
  },
} satisfies Agent;
