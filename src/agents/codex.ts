import { at } from "../base/parsed.ts";
import type { Agent, Hook, Tools } from "./shared/agent.ts";
import { after, before, cannotAsk, claudeDialect, hookGroup, isFalse, isTrue, MCP_TOOLS } from "./shared/common.ts";

import { snakeCase } from "./shared/payload.ts";

const tools: Tools = { Bash: "shell", apply_patch: "patch" };

export default {
  home: { folder: ".codex", movedBy: "CODEX_HOME" },
  ownFiles: [".codex/", ".codex/hooks.json", ".codex/config.toml", "etc/codex/**"],
  tools,
  events: [before("PreToolUse", tools, MCP_TOOLS), after("PostToolUse", tools, MCP_TOOLS)],
  // Codex takes an ask for a failed hook, and runs the command.
  dialect: { ...claudeDialect("Bash"), ask: cannotAsk, realFolder: "in-transcript" },
  settings: {
    kind: "json",
    file: "hooks.json",
    entry: hookGroup,
    afterword: "Codex skips a new or changed hook until you trust it: start Codex and type /hooks.",
  },
  offSwitches({ own, project, etc }) {
    const files = [`${own}/config.toml`, `${project}/.codex/config.toml`, `${etc}/codex/config.toml`];
    // Codex keeps a table for each hook, under its file and its place there.
    const tableOf = ({ event, path }: Hook) => `${own}/hooks.json:${snakeCase(event)}:${path[2]}:${path[4]}`;
    return [
      { files, key: "features.hooks", isOff: isFalse },
      { files, key: "features.codex_hooks", isOff: isFalse },
      {
        files,
        key: "hooks.state",
        isOff: (all, hooks) => hooks.some((hook) => isFalse(at(all, tableOf(hook), "enabled"))),
      },
      { files: [`${etc}/codex/requirements.toml`], key: "allow_managed_hooks_only", isOff: isTrue },
      {
        files: [`${own}/config.toml`],
        key: "hooks.state",
        isOff: (all, hooks) => hooks.some((hook) => !at(all, tableOf(hook), "trusted_hash")),
        warning: { text: "the hook is skipped until you trust it.", fix: "type /hooks in Codex" },
      },
    ];
  },
} satisfies Agent;
