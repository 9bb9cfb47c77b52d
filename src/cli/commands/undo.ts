import { type Command, Option } from "commander";
import { callerOf } from "../context.ts";

interface UndoCommandOptions {
  readonly list?: boolean;
  readonly json?: boolean;
  readonly purge?: boolean;
}

async function undo(
  id: string | undefined,
  { list, json, purge }: UndoCommandOptions,
  command: Command,
): Promise<void> {
  if (json && !list) command.error("error: --json goes with --list");
  if (id !== undefined && purge) command.error("error: --purge deletes every copy, and takes no ID");
  const actions = await import("../undo/actions.ts");
  const caller = callerOf(command);
  if (purge) actions.purgeCopies(caller);
  else if (list) await actions.listCopies(caller, id, json === true);
  else await actions.putCopyBack(caller, id);
}

export function register(program: Command): void {
  program
    .command("undo")
    .description("put back the files that a line deleted or overwrote")
    .argument("[id]", "the copy to put back, or the start of its ID (default: the newest)")
    .option("--list", "list the copies, newest first; with an ID, the files in that copy")
    .option("--json", "print the list as JSON")
    .addOption(new Option("--purge", "delete every copy").conflicts("list"))
    .action(undo);
}
