import type { Command, Option } from "commander";

/** One command of the CLI, as the manual and the completions need it. */
export interface Topic {
  /** The words after `secondlook`, each with a space before it. Empty for the program itself. */
  readonly path: string;
  readonly command: Command;
  readonly options: readonly Option[];
  readonly subcommands: readonly Command[];
}

export function outline(command: Command, path = ""): Topic[] {
  const help = command.createHelp();
  const subcommands = help.visibleCommands(command).filter((each) => each.name() !== "help");
  const topic = { path, command, options: help.visibleOptions(command), subcommands };
  return [topic, ...subcommands.flatMap((each) => outline(each, `${path} ${each.name()}`))];
}
