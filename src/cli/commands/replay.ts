import { type Command, Option } from "commander";
import type { Profile } from "../../model/caller.ts";
import { PROFILES } from "../../policy/profiles.ts";
import { callerOf } from "../context.ts";
import { HISTORY_FORMATS } from "../replay/history.ts";
import type { ReplayOptions } from "../replay/replay.ts";

async function replay(file: string, options: ReplayOptions & { profile?: Profile }, command: Command): Promise<void> {
  const { replayFile } = await import("../replay/replay.ts");
  await replayFile(file, callerOf(command, { profile: options.profile }), options);
}

export function register(program: Command): void {
  program
    .command("replay")
    .description("show which lines of a shell's history would have prompted; runs none of them")
    .argument("<file>", "a bash, zsh or fish history file, or - for stdin")
    .addOption(
      new Option("--format <shell>", "the file's format (default: told from its content)").choices(HISTORY_FORMATS),
    )
    .addOption(new Option("--profile <name>", "judge under this profile").choices(PROFILES))
    .option("--all", "list every flagged line, not three for each rule")
    .option("--json", "print the result as JSON")
    .action(replay);
}
