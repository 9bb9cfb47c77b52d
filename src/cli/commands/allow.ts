import { type Command, Option } from "commander";
import { placesOf } from "../context.ts";
import { judgeLine } from "../line.ts";

interface AllowOptions {
  readonly once?: string;
  readonly last?: boolean;
  readonly always?: boolean;
}

async function allow({ once, last, always }: AllowOptions, command: Command): Promise<void> {
  if (once === undefined && !last) command.error("error: give --last, or --once with a line");
  const { allowLastAlways, allowLastOnce, allowOnce } = await import("../allow.ts");
  const places = placesOf(command);
  if (once === undefined) return console.log(await (always ? allowLastAlways : allowLastOnce)(places));
  const judged = await judgeLine(once, {}, command);
  console.log(await allowOnce(places, once, judged));
}

export function register(program: Command): void {
  program
    .command("allow")
    .description("let a flagged line through, once or from now on")
    .option("--last", "the line that was last flagged, once")
    .option("--always", "with --last: from now on, in the folder where it was typed")
    .addOption(new Option("--once <line>", "this line, in single quotes, once").conflicts(["last", "always"]))
    .showHelpAfterError("Use allow --last, allow --last --always, or allow --once 'LINE'.")
    .action(allow);
}
