import { attempt } from "../base/attempt.ts";
import { matchesName } from "../base/glob.ts";
import { basename, from } from "../base/paths.ts";
import type { Agent, Tools } from "./shared/agent.ts";
import { after, before, claudeDialect } from "./shared/common.ts";

const tools: Tools = { bash: "shell", powershell: "shell", write: "write", edit: "edit", read: "read", grep: "search" };

/** Pi has no command hooks, so this extension starts the handler. Pi blocks a call if `reply` throws before it. */
const extension = (command: string) => `// Written by "secondlook install --host pi".
import { execFile } from "node:child_process";
const COMMAND = ${JSON.stringify(command)};
async function reply({ type, toolName, toolCallId, input }, { cwd, hasUI, sessionManager, ui }) {
  const call = { tool_name: toolName, tool_input: input, tool_use_id: toolCallId };
  const payload = { hook_event_name: type, session_id: sessionManager.getSessionId(), cwd, can_ask: hasUI, ...call };
  const { error, stdout, stderr } = await new Promise((resolve) => {
    const done = (error, stdout, stderr) => resolve({ error, stdout, stderr });
    execFile("/bin/sh", ["-c", COMMAND], done).stdin.on("error", () => {}).end(JSON.stringify(payload));
  });
  const answer = error?.code === 2 ? { denial: stderr } : JSON.parse(stdout || "{}");
  if (answer.forPerson && hasUI) ui.notify(answer.forPerson, "warning");
  return answer;
}
export default function (pi) {
  pi.on("tool_call", async (event, context) => {
    const { denial, question } = await reply(event, context);
    if (denial) return { block: true, reason: denial };
    if (question && !(await context.ui.confirm("Run it?", question))) return { block: true, reason: "The user declined. " + question };
  });
  pi.on("tool_result", async (event, context) => {
    const { forModel: text } = await reply(event.parentToolCallId ? { ...event, type: "nested_result" } : event, context);
    if (text) return { content: [...event.content, { type: "text", text }], structuredContent: event.structuredContent };
  });
}
`;

/** `-path` and `!pattern` leave an extension out. */
const excludesOurs = (entry: unknown) =>
  /^[-!]/.test(String(entry)) && matchesName(basename(String(entry).slice(1)), "secondlook.js");

export default {
  home: { folder: ".pi/agent", movedBy: "PI_CODING_AGENT_DIR" },
  ownFiles: [
    ...[".pi/", ".pi/agent/", ".pi/settings.json", ".pi/agent/settings.json"],
    ...[".pi/agent/extensions/", ".pi/agent/extensions/secondlook*"],
  ],
  tools,
  events: [
    { ...before("tool_call", tools), reachesModel: false },
    after("tool_result", tools),
    // A script may not pass on the result of a call that it makes.
    { ...after("nested_result", tools), reachesModel: false },
  ],
  dialect: {
    ...claudeDialect("bash"),
    // It takes a URL. For a file that is not there, it tries the spellings that a model tends to get wrong.
    paths(given, { name, cwd }, disk) {
      const path = (given.startsWith("file://") && attempt(() => decodeURIComponent(new URL(given).pathname))) || given;
      const spellings = [path, path.replace(/[^\S\t-\r]/g, " ")]
        .flatMap((each) => [each, each.normalize("NFD"), each.replace(/ ([AP]M\.)/gi, "\u202f$1")])
        .flatMap((each) => [each, each.replaceAll("'", "\u2019")]);
      return [(name !== "write" && spellings.find((each) => disk.has(from(cwd, each)))) || path];
    },
    deny: (denial) => ({ denial }),
    ask: (question, payload) => (payload.can_ask ? { question } : undefined),
    pass: (notes) => notes,
  },
  settings: { kind: "scripts", files: () => ["extensions/secondlook.js"], script: extension },
  offSwitches: ({ own }) => [
    {
      files: [`${own}/settings.json`],
      key: "extensions",
      isOff: (list) => Array.isArray(list) && list.some(excludesOurs),
    },
  ],
} satisfies Agent;
