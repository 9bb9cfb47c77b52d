import { ANY_TEXT, COMMANDS, described, listOf, onOrOff, ROOTED_PATH, seconds, table, type ValueOf } from "./shapes.ts";

/** The policy's `[mcp]` table. A project's file may not have one. */
export const MCP = table({
  execute: onOrOff("Let the tool run commands. Defaults to false."),
  test_mode: onOrOff("Check commands, and never run them."),
  deny: described("The blacklist, in place of the default one.", COMMANDS),
  allow_only: described("The whitelist. If present, only these commands may run.", COMMANDS),
  sandbox: described("Commands stay in this folder. Defaults to the one that the server starts in.", ROOTED_PATH),
  timeout: described("The most seconds that a command may take. Defaults to 120.", seconds(1)),
  pass_env: described("More of the server's environment variables for commands to see.", listOf(ANY_TEXT)),
});

export type McpSettings = ValueOf<typeof MCP>;
