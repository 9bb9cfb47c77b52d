import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import * as allow from "./commands/allow.ts";
import * as check from "./commands/check.ts";
import * as conform from "./commands/conform.ts";
import * as doctor from "./commands/doctor.ts";
import * as explain from "./commands/explain.ts";
import * as init from "./commands/init.ts";
import * as install from "./commands/install.ts";
import * as judge from "./commands/judge.ts";
import * as log from "./commands/log.ts";
import * as mcp from "./commands/mcp.ts";
import * as policy from "./commands/policy.ts";
import * as replay from "./commands/replay.ts";
import * as rules from "./commands/rules.ts";
import * as undo from "./commands/undo.ts";

/** Each is a module of `commands/`, in the order of `--help`. */
const commands: { register(program: Command): void }[] = [
  check,
  explain,
  rules,
  install,
  init,
  mcp,
  doctor,
  policy,
  undo,
  allow,
  log,
  replay,
  judge,
  conform,
];

export function createProgram(): Command {
  const program = new Command("secondlook")
    .description("A guard for command lines: says what would be lost before it is.")
    .version(manifest.version)
    .option("--system-root <dir>", "look for /etc and /usr under this folder")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help for usage.");
  for (const command of commands) command.register(program);
  return program;
}
