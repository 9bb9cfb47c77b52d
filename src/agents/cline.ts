import { at, listAt, textAt } from "../base/parsed.ts";
import { quote } from "../syntax/shell/word.ts";
import type { Agent, Tools } from "./shared/agent.ts";
import { after, before, cannotAsk } from "./shared/common.ts";
import { folderFrom, objectIn, textIn } from "./shared/payload.ts";

const tools: Tools = { run_commands: "shell", editor: "edit", apply_patch: "patch", read_files: "read" };

/** Cline takes one item or a list, by itself or under one of several keys. */
const itemsIn = (input: unknown, ...keys: string[]): unknown[] =>
  [keys.map((key) => at(input, key)).find(Boolean) ?? input].flat();

/** An item is a line, or a program with its arguments. Undefined if it is neither. */
function lineIn(item: unknown): string | undefined {
  const line = typeof item === "string" ? item : (textAt(item, "command") ?? textAt(item, "cmd"));
  return line && at(item, "args") ? [line, ...listAt(item, "args").map(String)].map(quote).join(" ") : line;
}

function inputOf(name: string, input: unknown): unknown {
  if (name === "read_files") return { files: itemsIn(input, "files", "file_paths", "paths") };
  if (name !== "run_commands") return input;
  const lines = itemsIn(input, "commands").flatMap((item) => lineIn(item) ?? []);
  // Each line gets a shell of its own, so a `cd` in one does not move the next.
  return { command: lines.length > 1 ? lines.map((line) => `bash -c ${quote(line)}`).join("\n") : lines[0] };
}

export default {
  home: { folder: ".cline", movedBy: "CLINE_DIR" },
  ownFiles: [".cline/", ".cline/hooks/**", ".clinerules/hooks/**", "Documents/Cline/Hooks/**"],
  tools,
  events: [before("PreToolUse", tools), after("PostToolUse", tools)],
  dialect: {
    event: (payload) => (payload.hookName === "tool_result" ? "PostToolUse" : "PreToolUse"),
    session: (payload) => textAt(payload, "taskId"),
    call(payload) {
      const call = objectIn(payload.tool_call ?? payload.tool_result, '"tool_call"');
      const [name, cwd] = [textIn(call, "name"), folderFrom(textAt(payload, "workspaceRoots", "0"))];
      const mcp = name.includes("__") ? { tool: name } : undefined;
      return { name, input: inputOf(name, call.input), cwd, id: textAt(call, "id"), mcp };
    },
    deny: (errorMessage) => ({ cancel: true, errorMessage }),
    stopsOnDenial: true,
    // It reads `review`, and runs the command all the same.
    ask: cannotAsk,
    pass: ({ forModel }) => ({ context: forModel }),
    sample: (command, cwd) => ({
      workspaceRoots: [cwd],
      tool_call: { name: "run_commands", input: { commands: [command] } },
    }),
  },
  settings: {
    kind: "scripts",
    files: (event) => [`hooks/${event}`, `hooks/${event}.sh`, `hooks/${event}.bash`],
    // Cline ignores the exit status.
    script: (command) => `#!/bin/sh
# Written by "secondlook install --host cline". COMMAND = ${JSON.stringify(command)}
(${command})
[ $? != 2 ] || echo '{"cancel":true,"errorMessage":"secondlook failed: run secondlook doctor"}'
`,
  },
  offSwitches: () => [],
} satisfies Agent;
