import { textAt } from "../base/parsed.ts";
import type { Agent, Tools } from "./shared/agent.ts";
import { after, before, cannotAsk, claudeDialect, MCP_TOOLS } from "./shared/common.ts";

const tools: Tools = { Bash: "shell", Write: "write", Edit: "edit", Read: "read", Grep: "search-for-files" };

/** A hook is shown no more of a tool's output. */
const MOST_SHOWN = 2000;

export default {
  home: { folder: ".kimi-code", movedBy: "KIMI_CODE_HOME" },
  ownFiles: [".kimi-code/", ".kimi-code/config.toml"],
  tools,
  events: [
    { ...before("PreToolUse", tools, MCP_TOOLS), reachesModel: false },
    after("PostToolUse", tools, MCP_TOOLS),
    { ...after("PostToolUseFailure", tools, MCP_TOOLS), reachesModel: false },
  ],
  dialect: {
    ...claudeDialect("Bash"),
    // Only a denial counts, so an ask would run the command.
    ask: cannotAsk,
    // The one way to the model is to replace the tool's output. The person sees that too.
    pass({ forModel }, payload) {
      const output = textAt(payload, "tool_output") ?? "";
      const cut = output.length >= MOST_SHOWN ? "\n[The rest of the output gave way to this note.]" : "";
      return forModel ? { hookSpecificOutput: { updatedToolOutput: `${output}${cut}\n\n${forModel}` } } : undefined;
    },
  },
  settings: { kind: "toml", file: "config.toml" },
  offSwitches: () => [],
} satisfies Agent;
