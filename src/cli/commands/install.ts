import { type Command, Option } from "commander";
import { errorCode } from "../../base/os/files.ts";
import { AGENTS, type AgentName, TERMINAL } from "../../hosts/names.ts";
import type { Profile } from "../../model/caller.ts";
import { placesOf } from "../context.ts";
import { profileOption } from "../options.ts";

interface Options {
  readonly host: AgentName | typeof TERMINAL | "opencode";
  readonly profile?: Profile;
  readonly system?: boolean;
  readonly judge?: boolean;
  readonly failOpen?: boolean;
  readonly failClosed?: boolean;
  readonly dryRun?: boolean;
}

const targetOf = ({ system = false }: Options, command: Command) => ({ places: placesOf(command), system });

async function install(options: Options, command: Command): Promise<void> {
  const { host, profile, judge, failOpen, failClosed, dryRun } = options;
  const onError = failClosed ? "block" : failOpen ? "allow" : undefined;
  const name = judge ? "judge" : "rules";
  if (host === "opencode") {
    const { installInOpenCode } = await import("../../setup/agents/opencode.ts");
    return installInOpenCode(targetOf(options, command), { name, profile, onError }, dryRun);
  }
  if (host !== TERMINAL) {
    const { installInAgent } = await import("../../setup/agents/install.ts");
    return installInAgent(host, targetOf(options, command), { name, profile, onError }, dryRun);
  }
  if (profile) throw new Error("--profile needs --host. For the terminal, set `profile` in the policy.");
  const { installInTerminal } = await import("../../setup/terminal/install.ts");
  await installInTerminal(targetOf(options, command), { name, onError, dryRun });
}

async function uninstall(options: Options, command: Command): Promise<void> {
  if (options.host === "opencode") {
    const { uninstallFromOpenCode } = await import("../../setup/agents/opencode.ts");
    return uninstallFromOpenCode(targetOf(options, command), options.dryRun);
  }
  if (options.host !== TERMINAL) {
    const { uninstallFromAgent } = await import("../../setup/agents/install.ts");
    return uninstallFromAgent(options.host, targetOf(options, command), options.dryRun);
  }
  const { uninstallFromTerminal } = await import("../../setup/terminal/install.ts");
  uninstallFromTerminal(targetOf(options, command), options.dryRun);
}

const suggestingSudo = (action: typeof install) => (options: Options, command: Command) =>
  action(options, command).catch((error: NodeJS.ErrnoException) => {
    if (!options.system || errorCode(error) !== "EACCES") throw error;
    throw new Error(`no permission to write ${error.path}. Run this as root: sudo env "PATH=$PATH" secondlook ...`);
  });

const hostOption = () =>
  new Option("--host <name>", "whose commands to guard").choices([TERMINAL, ...AGENTS, "opencode"]).default(TERMINAL);

export function register(program: Command): void {
  program
    .command("install")
    .description("make secure-terminal, or a coding agent, send each line to secondlook")
    .addOption(hostOption())
    .addOption(profileOption())
    .option("--system", "for every user of this machine (needs root)")
    .option("--judge", "also ask a model about the lines that the rules cannot settle")
    .addOption(new Option("--fail-open", "run the line if the handler breaks (default)").conflicts("failClosed"))
    .option("--fail-closed", "block the line if the handler breaks; later installs keep this")
    .option("--dry-run", "show what would change, and change nothing")
    .action(suggestingSudo(install));
  program
    .command("uninstall")
    .description("remove what install added")
    .addOption(hostOption())
    .option("--system", "undo an install with --system (needs root)")
    .option("--dry-run", "show what would be removed, and remove nothing")
    .action(suggestingSudo(uninstall));
}
