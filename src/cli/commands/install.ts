import { type Command, Option } from "commander";
import { errorCode } from "../../system/files.ts";
import { placesOf } from "../context.ts";

interface Options {
  readonly system?: boolean;
  readonly judge?: boolean;
  readonly failOpen?: boolean;
  readonly failClosed?: boolean;
  readonly dryRun?: boolean;
}

const targetOf = ({ system = false }: Options, command: Command) => ({ places: placesOf(command), system });

async function install(options: Options, command: Command): Promise<void> {
  const { judge, failOpen, failClosed, dryRun } = options;
  const onError = failClosed ? "block" : failOpen ? "allow" : undefined;
  const { installInTerminal } = await import("../../terminal/install.ts");
  await installInTerminal(targetOf(options, command), { name: judge ? "judge" : "rules", onError, dryRun });
}

async function uninstall(options: Options, command: Command): Promise<void> {
  const { uninstallFromTerminal } = await import("../../terminal/install.ts");
  uninstallFromTerminal(targetOf(options, command), options.dryRun);
}

const suggestingSudo = (action: typeof install) => (options: Options, command: Command) =>
  action(options, command).catch((error: NodeJS.ErrnoException) => {
    if (!options.system || errorCode(error) !== "EACCES") throw error;
    throw new Error(`no permission to write ${error.path}. Run this as root: sudo env "PATH=$PATH" secondlook ...`);
  });

export function register(program: Command): void {
  program
    .command("install")
    .description("make secure-terminal send each line to secondlook")
    .option("--system", "for every user of this machine (needs root)")
    .option("--judge", "also ask a model about the lines that the rules cannot settle")
    .addOption(new Option("--fail-open", "run the line if the handler breaks (default)").conflicts("failClosed"))
    .option("--fail-closed", "block the line if the handler breaks; later installs keep this")
    .option("--dry-run", "show what would change, and change nothing")
    .action(suggestingSudo(install));
  program
    .command("uninstall")
    .description("remove what install added")
    .option("--system", "undo an install with --system (needs root)")
    .option("--dry-run", "show what would be removed, and remove nothing")
    .action(suggestingSudo(uninstall));
}
