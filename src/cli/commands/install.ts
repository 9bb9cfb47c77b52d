import { type Command, Option } from "commander";
import { errorCode } from "../../base/os/files.ts";
import { INSTALL_HOSTS, type InstallHost, TERMINAL } from "../../hosts/names.ts";
import type { Profile } from "../../model/caller.ts";
import { placesOf } from "../context.ts";
import { profileOption } from "../options.ts";

interface InstallOptions {
  readonly host: InstallHost;
  readonly profile?: Profile;
  readonly system?: boolean;
  readonly judge?: boolean;
  readonly failOpen?: boolean;
  readonly failClosed?: boolean;
  readonly dryRun?: boolean;
}

const scopeOf = ({ system = false }: InstallOptions, command: Command) => ({ places: placesOf(command), system });

function failModeIn({ failOpen, failClosed }: InstallOptions) {
  if (failClosed) return "block";
  return failOpen ? "allow" : undefined;
}

async function runInstall(options: InstallOptions, command: Command): Promise<void> {
  const { host, profile, judge, dryRun } = options;
  const onError = failModeIn(options);
  const { install } = await import("../../setup/install.ts");
  await install(host, scopeOf(options, command), { name: judge ? "judge" : "rules", profile, onError }, dryRun);
}

async function runUninstall(options: InstallOptions, command: Command): Promise<void> {
  const { uninstall } = await import("../../setup/install.ts");
  await uninstall(options.host, scopeOf(options, command), options.dryRun);
}

const suggestingSudo = (action: typeof runInstall) => (options: InstallOptions, command: Command) =>
  action(options, command).catch((error: NodeJS.ErrnoException) => {
    if (!options.system || errorCode(error) !== "EACCES") throw error;
    throw new Error(`no permission to write ${error.path}. Run this as root: sudo env "PATH=$PATH" secondlook ...`);
  });

const hostOption = () =>
  new Option("--host <name>", "whose commands to guard").choices(INSTALL_HOSTS).default(TERMINAL);

const USAGE_HINT = "Name a shell or an agent with --host, as in --host zsh. Add --help for usage.";

export function register(program: Command): void {
  program
    .command("install")
    .description("make secure-terminal, a shell or a coding agent send each line to secondlook")
    .addOption(hostOption())
    .addOption(profileOption())
    .option("--system", "for every user of this machine (needs root)")
    .option("--judge", "also ask a model about the lines that the rules cannot settle")
    .addOption(new Option("--fail-open", "run the line if the handler breaks (default)").conflicts("failClosed"))
    .option("--fail-closed", "block the line if the handler breaks; later installs keep this")
    .option("--dry-run", "show what would change, and change nothing")
    .showHelpAfterError(USAGE_HINT)
    .action(suggestingSudo(runInstall));
  program
    .command("uninstall")
    .description("remove what install added")
    .addOption(hostOption())
    .option("--system", "undo an install with --system (needs root)")
    .option("--dry-run", "show what would be removed, and remove nothing")
    .showHelpAfterError(USAGE_HINT)
    .action(suggestingSudo(runUninstall));
}
