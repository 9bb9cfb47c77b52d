import { type Command, Option } from "commander";
import { callerOf } from "../context.ts";

type UndoCommandOptions = Partial<Record<"list" | "json" | "diff" | "yes" | "purge", boolean>>;

async function undo(name: string | undefined, options: UndoCommandOptions, command: Command): Promise<void> {
  if (options.json && !options.list) command.error("error: --json goes with --list");
  const actions = await import("../undo/actions.ts");
  const caller = callerOf(command);
  if (options.purge) await actions.purgeCopies(caller, name);
  else if (options.list) await actions.listCopies(caller, name, options.json === true);
  else await actions.putCopyBack(caller, name, options);
}

export function register(program: Command): void {
  program
    .command("undo")
    .description("put back the files that a line deleted or overwrote")
    .argument("[id|path]", "a copy's ID or its start, or a file or folder (default: this project's newest copy)")
    .option("--list", "list the copies, newest first; with an ID, its files; with a path, the copies that hold it")
    .option("--json", "print the list as JSON")
    .addOption(new Option("--diff", "show what would change, and change nothing").conflicts(["list", "yes"]))
    .addOption(new Option("-y, --yes", "replace files that have changed since, without a question").conflicts("list"))
    .addOption(
      new Option("--purge", "delete that copy, every kept version of that path, or else everything").conflicts([
        "list",
        "diff",
      ]),
    )
    .action(undo);
}
