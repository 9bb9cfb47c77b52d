import type { Agent, Tools } from "./shared/agent.ts";
import { after, before, claudeDialect, hookGroup, isTrue, MCP_TOOLS, settingsIn } from "./shared/common.ts";

const tools: Tools = {
  Bash: "shell",
  PowerShell: "shell",
  Monitor: "shell",
  Write: "write",
  Edit: "edit",
  MultiEdit: "edit",
  NotebookEdit: "edit",
  Read: "read",
  Grep: "search-for-files",
  ExitWorktree: "leave-worktree",
};

/** Raised for a command in the text of a skill or a slash command. Nobody is asked while one loads. */
const SKILL_EVENT = "PreSkillShellCommand";

const dialect = claudeDialect("Bash");

export default {
  home: { folder: ".claude", movedBy: "CLAUDE_CONFIG_DIR" },
  ownFiles: [
    ...[".claude/", ".claude/settings*", ".claude/plugins/installed_plugins.json", ".claude/plugins/**/secondlook**"],
    ...["managed-settings.json", "etc/claude-code/**"],
  ],
  tools,
  events: [
    before("PreToolUse", tools, MCP_TOOLS),
    { name: SKILL_EVENT, when: "before", reachesModel: false, since: { program: "claude", version: "2.1.332" } },
    after("PostToolUse", tools, MCP_TOOLS),
    after("PostToolUseFailure", tools, MCP_TOOLS),
  ],
  dialect: {
    ...dialect,
    ask: (reason, payload) => (payload.hook_event_name === SKILL_EVENT ? undefined : dialect.ask(reason, payload)),
    // These load its hook files and plugins too, and would run the command on its ask.
    guest(payload) {
      if ("working_dir" in payload) return "openhands";
      if ("cursor_version" in payload) return "cursor";
      return "turn_id" in payload ? "codex" : undefined;
    },
  },
  settings: { kind: "json", file: "settings.json", entry: hookGroup },
  offSwitches({ own, project, etc }) {
    const managed = [`${etc}/claude-code/managed-settings.json`];
    const files = [`${own}/settings.json`, ...settingsIn(`${project}/.claude`), ...managed];
    return [
      { files, key: "disableAllHooks", isOff: isTrue },
      { files: managed, key: "allowManagedHooksOnly", isOff: isTrue },
    ];
  },
} satisfies Agent;
