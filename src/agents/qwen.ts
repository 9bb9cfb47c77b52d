import { textAt } from "../base/parsed.ts";
import type { Agent, Tools } from "./shared/agent.ts";
import { after, before, claudeDialect, hookGroup, isTrue, MCP_TOOLS, toolCall } from "./shared/common.ts";

const tools: Tools = {
  run_shell_command: "shell",
  monitor: "shell",
  write_file: "write",
  edit: "edit",
  notebook_edit: "edit",
  read_file: "read",
  grep_search: "search",
  exit_worktree: "leave-worktree",
};

const WORKTREES = "/.qwen/worktrees/";

export default {
  home: { folder: ".qwen", movedBy: "QWEN_HOME" },
  // A variable in its `.env` can turn every hook off.
  ownFiles: [".qwen/", ".qwen/settings*", ".qwen/.env", ".qwen/trustedFolders.json", "etc/qwen-code/**"],
  tools,
  events: [
    // Its manual promises context here, but none arrives.
    { ...before("PreToolUse", tools, MCP_TOOLS), reachesModel: false },
    after("PostToolUse", tools, MCP_TOOLS),
    after("PostToolUseFailure", tools, MCP_TOOLS),
  ],
  dialect: {
    ...claudeDialect("run_shell_command"),
    call(payload) {
      const call = toolCall(payload);
      const worktree = call.name === "exit_worktree" && textAt(call.input, "name");
      return worktree ? { ...call, cwd: `${call.cwd.split(WORKTREES)[0]}${WORKTREES}${worktree}` } : call;
    },
  },
  settings: { kind: "json", file: "settings.json", entry: hookGroup, allowsComments: true },
  offSwitches({ own, project, etc }) {
    const files = [own, `${project}/.qwen`, `${etc}/qwen-code`].map((folder) => `${folder}/settings.json`);
    return [{ files, key: "disableAllHooks", isOff: isTrue }];
  },
} satisfies Agent;
