import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { safeMessage } from "@secondlook/protocol/sanitise";
import type { Command } from "commander";
import { attempt } from "../base/attempt.ts";
import type { Decision, Line } from "../guard/types.ts";
import type { Profile } from "../model/caller.ts";
import { callerOf } from "./context.ts";
import { profileOption } from "./options.ts";

export interface LineOptions {
  readonly cwd?: string;
  readonly profile?: Profile;
}

/** Gives a command a line to judge, and the options that say where and how. */
export function takesLine(command: Command): Command {
  return command
    .argument("[line]", "the command line, in single quotes; read from stdin if left out")
    .option("--cwd <dir>", "the folder that it is typed in (default: this one)")
    .addOption(profileOption())
    .configureOutput({
      outputError: (error, write) =>
        write(
          /too many arguments|unknown option/.test(error) ? `${error}Put the whole line in single quotes.\n` : error,
        ),
    });
}

/** The terminal sends an empty folder when it knows none, and a deleted one is no different. */
const folderOf = (given = ".") => (given && attempt(() => resolve(given))) ?? "";

export async function readLine(line: string | undefined, options: LineOptions, command: Command): Promise<Line> {
  if (line === undefined && process.stdin.isTTY) command.error("error: give a line as an argument or on stdin");
  const typed = line ?? (await text(process.stdin)).replace(/\r?\n$/, "");
  return { command: typed, cwd: folderOf(options.cwd), transcript: "" };
}

/** What the rules handler would say of the line. Nothing is run or logged. */
export async function judgeLine(line: string | undefined, options: LineOptions, command: Command): Promise<Decision> {
  const { guard } = await import("../guard/guard.ts");
  return guard(await readLine(line, options, command), callerOf(command, { profile: options.profile }));
}

export function printDecision({ verdict, message, suggestion }: Decision): void {
  console.log(message ? `${verdict}: ${safeMessage(message)}` : verdict);
  if (suggestion) console.log(`try: ${safeMessage(suggestion)}`);
}
