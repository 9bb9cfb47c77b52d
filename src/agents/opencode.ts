// OpenCode has no command hooks. install/opencode/plugin.ts makes its calls into payloads, inside its own process.
import type { Agent, Tools } from "./shared/agent.ts";
import { after, before, cannotAsk, claudeDialect, toolCall } from "./shared/common.ts";

const tools: Tools = {
  bash: "shell",
  shell: "shell",
  write: "write",
  edit: "edit",
  multiedit: "edit",
  apply_patch: "patch",
  patch: "patch",
  read: "read",
  grep: "search",
};

export default {
  home: { folder: ".config/opencode", parentMovedBy: "XDG_CONFIG_HOME" },
  ownFiles: [
    ...[".opencode/", ".config/opencode/", "opencode.json", "opencode.jsonc"],
    ...["opencode/plugin", "opencode/plugins", "opencode/plugin/secondlook*", "opencode/plugins/secondlook*"],
    ...[".opencode/plugin", ".opencode/plugins", ".opencode/plugin/secondlook*", ".opencode/plugins/secondlook*"],
  ],
  tools,
  events: [
    { ...before("before", tools), reachesModel: false },
    after("after", tools),
    { ...after("afterUnseen", tools), reachesModel: false },
  ],
  dialect: {
    ...claudeDialect("bash"),
    call(payload) {
      const call = toolCall(payload);
      return { ...call, mcp: call.name.includes("_") && !tools[call.name] ? { tool: call.name } : undefined };
    },
    deny: (denial) => ({ denial }),
    // Version 1 cannot ask. Version 2 can, but runs the command unasked when nobody is present and its own rules
    // allow it, or when the line is only a redirect.
    ask: cannotAsk,
    pass: (notes) => notes,
  },
  settings: { kind: "plugin", file: "plugins/secondlook.js" },
  offSwitches: () => [],
} satisfies Agent;
