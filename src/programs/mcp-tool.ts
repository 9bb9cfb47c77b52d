// A call to an MCP server's tool, as src/hosts/mcp-calls/ spells it for the engine. No such program is installed.
import { cutToFit, oneLine } from "../base/text.ts";
import { program } from "../model/program.ts";
import { rule } from "../model/rule.ts";
import { deletes, deploys, stops } from "../model/subcommand.ts";
import type { Call } from "../syntax/command.ts";
import { textsOf } from "../syntax/shell/word.ts";
import { connectsTo, inOption } from "./databases/connections.ts";
import { target, throwaway } from "./targets/naming.ts";

const LONGEST_NAME = 80;

const changeIs = (change: string) => (call: Call) => call.flags.value("change")?.text === change;

export default program({
  names: ["mcp-tool"],
  options: "at= database= change= destroys=",
  text: "all",
  isComplete: true,
  runs: ({ flags }) =>
    (["sql", "redis", "mongo"] as const)
      .filter((name) => flags.has(name))
      .map((language) => ({ language, from: "stdin" })),
  subcommands: [deletes(changeIs("delete")), stops(changeIs("stop")), deploys(changeIs("deploy"))],
  async reaches(call, settings) {
    const places = textsOf(call.flags.values("at"));
    const databases = (await connectsTo({ database: inOption("database") })?.(call, settings)) ?? [];
    return databases.map((database) =>
      throwaway(target("app", [...places, database?.name], database?.aliases), database?.isThrowaway ?? false),
    );
  },
  rules: () => [
    rule({
      id: "mcp.destroy",
      when: ({ flags }) => flags.has("destroys"),
      verdict: "ask",
      reason: "Destroys something lasting, with all that it holds.",
      detail: ({ flags }) => `Target: ${oneLine(cutToFit(flags.value("destroys")?.text ?? "", LONGEST_NAME))}.`,
      matches: ["mcp-tool --at cloud --destroys bucket"],
      ignores: ["mcp-tool --at tracker --change delete"],
    }),
  ],
});
