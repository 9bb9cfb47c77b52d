import { at, textAt } from "../base/parsed.ts";
import type { Agent, Tools } from "./shared/agent.ts";
import { after, before, cannotAsk, claudeDialect, hookGroup, toolCall } from "./shared/common.ts";
import { folderFrom, type Payload } from "./shared/payload.ts";

// Its `grep` gives only the names of files.
const tools: Tools = {
  terminal: "shell",
  execute_bash: "shell",
  file_editor: "edit",
  str_replace_editor: "edit",
  write_file: "write",
  edit: "edit",
  apply_patch: "patch",
  read_file: "read",
};

/** Claude Code calls the plugin's hook on a user's message too, under its own name for the field. */
const event = (payload: Payload) => textAt(payload, "event_type") ?? textAt(payload, "hook_event_name") ?? "PreToolUse";

export default {
  home: { folder: ".openhands", movedBy: "OH_PERSISTENCE_DIR" },
  ownFiles: [".openhands/", ".openhands/hooks.json"],
  tools,
  // An MCP tool can have any name. Only the reply to the user's next message gets to the model.
  events: [
    { ...before("PreToolUse", tools, ".*"), reachesModel: false },
    { ...after("PostToolUse", tools, ".*"), reachesModel: false },
    { name: "UserPromptSubmit", when: "after", reachesModel: true },
  ],
  dialect: {
    ...claudeDialect("terminal"),
    event,
    call(payload) {
      const input = payload.tool_input;
      // Other input for a running process is judged: that process may be a shell or a database client.
      const isControlKey = at(input, "is_input") === true && /^C-[a-z]$/.test(String(at(input, "command")));
      if (isControlKey || event(payload) === "UserPromptSubmit") return undefined;
      const call = toolCall(payload, folderFrom(payload.working_dir));
      if (at(input, "kind") !== "MCPToolAction") return call;
      return { ...call, input: at(input, "data"), mcp: { tool: call.name } };
    },
    realFolder: "after-last-cd",
    deny: (reason) => ({ decision: "deny", reason }),
    ask: cannotAsk,
    // The person sees it in the hook's own event.
    pass: ({ forPerson, forModel = forPerson }) => (forModel ? { additionalContext: forModel } : undefined),
    sample: (command, working_dir) => ({ working_dir, tool_name: "terminal", tool_input: { command } }),
  },
  settings: {
    kind: "json",
    file: "hooks.json",
    entry: hookGroup,
    hasTwoLayouts: true,
    hiddenBy: ".openhands/hooks.json",
    afterword: "A project's own .openhands/hooks.json is read in place of this file: use the plugin there.",
  },
  offSwitches: () => [],
} satisfies Agent;
