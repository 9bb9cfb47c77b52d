import { attempt } from "../base/attempt.ts";
import { at, textAt } from "../base/parsed.ts";
import { from } from "../base/paths.ts";
import type { Agent, Tools } from "./shared/agent.ts";
import { after, before, cannotAsk, claudeDialect, hookGroup, isFalse, toolCall } from "./shared/common.ts";

const tools: Tools = {
  run_shell_command: "shell",
  write_file: "write",
  replace: "edit",
  read_file: "read",
  read_many_files: "read",
  grep_search: "search",
  search_file_content: "search",
};

const dialect = claudeDialect("run_shell_command");

export default {
  home: { folder: ".gemini", parentMovedBy: "GEMINI_CLI_HOME" },
  ownFiles: [".gemini/", ".gemini/settings*", ".gemini/trustedFolders.json", "etc/gemini-cli/**"],
  tools,
  events: [{ ...before("BeforeTool", tools, "mcp_.*"), reachesModel: false }, after("AfterTool", tools, "mcp_.*")],
  dialect: {
    ...dialect,
    call(payload) {
      const [server, tool] = ["server_name", "tool_name"].map((key) => textAt(payload, "mcp_context", key));
      const call = toolCall(payload);
      return { ...call, mcp: call.name.startsWith("mcp_") ? { server, tool: tool ?? call.name } : undefined };
    },
    // It drops zero bytes, and a leading `@` that is not part of a name. Then it reads the rest as a URL's path.
    paths(given, { name, input, cwd }, disk) {
      const typed = given.replaceAll("\0", "");
      const hasNameWithAt = disk.has(from(cwd, typed.split("/")[0] ?? ""));
      const plain = hasNameWithAt ? typed : typed.replace(/^@[\\/]*(?=.)/, "");
      const path = attempt(() => decodeURIComponent(plain)) ?? plain;
      // `replace` looks in the folders below for a file that is not there.
      const isSought = name === "replace" && at(input, "old_string") !== "" && !disk.has(from(cwd, path));
      const found = isSought && !path.startsWith("/") ? disk.filesIn(cwd).filter((file) => file.endsWith(plain)) : [];
      return [...found, path];
    },
    deny: (reason) => ({ decision: "deny", reason }),
    // Its undocumented ask would replace the user's own deny rule with a prompt.
    ask: cannotAsk,
    // With nothing on stdout, it would parse stderr.
    pass: (notes, payload) => dialect.pass(notes, payload) ?? {},
  },
  settings: {
    kind: "json",
    file: "settings.json",
    entry: (command, matcher, seconds) => hookGroup(command, matcher, seconds * 1000),
    allowsComments: true,
    deniesOnCrash: true,
    afterword: "Gemini CLI runs hooks only in a folder that you have trusted.",
  },
  offSwitches({ own, project, etc }) {
    const files = [own, `${project}/.gemini`, `${etc}/gemini-cli`].map((folder) => `${folder}/settings.json`);
    return [
      { files, key: "hooksConfig.enabled", isOff: isFalse },
      {
        files,
        key: "hooksConfig.disabled",
        isOff: (names, hooks) => Array.isArray(names) && hooks.some(({ command }) => names.includes(command)),
      },
    ];
  },
} satisfies Agent;
