import { textAt } from "../base/parsed.ts";
import type { Agent, Tools } from "./shared/agent.ts";
import { after, before, toolCall } from "./shared/common.ts";
import { folderFrom, type Payload } from "./shared/payload.ts";

const fileTools: Tools = { Write: "write", Delete: "delete", Read: "read", Grep: "search" };
const tools: Tools = { ...fileTools, Shell: "shell" };

/** The only event on which Cursor asks. */
const SHELL_EVENT = "beforeShellExecution";
const MCP_EVENT = "beforeMCPExecution";

const event = (payload: Payload) =>
  textAt(payload, "hook_event_name") ?? ("tool_name" in payload ? "preToolUse" : SHELL_EVENT);
const reply = (permission: string, reason: string) => ({ permission, user_message: reason, agent_message: reason });

export default {
  home: { folder: ".cursor" },
  ownFiles: [".cursor/", ".cursor/hooks.json", "etc/cursor/**"],
  tools,
  events: [
    { name: SHELL_EVENT, when: "before", reachesModel: false },
    { name: MCP_EVENT, when: "before", reachesModel: false },
    before("preToolUse", fileTools),
    after("postToolUse", tools, "MCP:.*"),
    after("postToolUseFailure", tools, "MCP:.*"),
  ],
  dialect: {
    event,
    session: (payload) => textAt(payload, "conversation_id") ?? textAt(payload, "session_id"),
    call(payload) {
      const root = folderFrom(textAt(payload, "workspace_roots", "0"));
      if (event(payload) === "beforeReadFile") return { name: "Read", input: payload, cwd: root };
      if (!("tool_name" in payload))
        return event(payload) === SHELL_EVENT ? { name: "Shell", input: payload, cwd: root } : undefined;
      const call = toolCall(payload, folderFrom(root, payload.cwd));
      const mcp = { server: textAt(payload, "mcp_server_name"), tool: call.name };
      if (event(payload) === MCP_EVENT || call.name.startsWith("MCP:")) return { ...call, mcp };
      // Older releases give no id before a shell command, so none is used after it.
      return call.name === "Shell" ? { ...call, id: undefined } : call;
    },
    deny: (reason) => reply("deny", reason),
    ask: (reason, payload) => (event(payload) === SHELL_EVENT ? reply("ask", reason) : undefined),
    // An empty stdout would count as a failure.
    pass: ({ forModel }) => ({ additional_context: forModel }),
    sample: (command, cwd) => ({ command, cwd }),
  },
  settings: {
    kind: "json",
    file: "hooks.json",
    entry: (command, matcher, timeout) => ({ command, matcher, timeout }),
    header: { version: 1 },
    allowsComments: true,
  },
  offSwitches: () => [],
} satisfies Agent;
