import { remembered } from "../../base/memory.ts";
import { lists } from "../../base/names.ts";
import { type Call, type Command, command, readCall } from "../../syntax/command.ts";
import { GNU, LEADING, parseOptions } from "../../syntax/options.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { ADD_ONS } from "./add-ons.ts";
import { CHECKOUT } from "./checkout.ts";
import { GIT_OPTIONS } from "./commands.ts";
import { HISTORY } from "./history.ts";
import { OTHER_CHECKOUTS } from "./other-checkouts.ts";
import { READING } from "./reading.ts";
import { REMOTES } from "./remotes.ts";
import type { GitSubcommand } from "./subcommand.ts";
import { WORKTREE } from "./worktree.ts";

export const SUBCOMMANDS = [
  ...READING,
  ...WORKTREE,
  ...CHECKOUT,
  ...HISTORY,
  ...REMOTES,
  ...OTHER_CHECKOUTS,
  ...ADD_ONS,
];

export const rowNamed = (name: string): GitSubcommand | undefined =>
  SUBCOMMANDS.find(({ names }) => lists(names, name));

/** `subcommand("stash drop|clear")`, with the options of its first word. */
export const subcommand = remembered((path): Command => {
  const options = rowNamed(path.split(/[ |]/)[0] ?? "")?.options;
  return command("git", `${GIT_OPTIONS} h|help`, GNU).sub(path, options);
});

/** The subcommand of a call of git, and the call as that reads it. Undefined for a request for help. */
export function readSubcommand(
  invocation: Invocation | undefined,
): { row: GitSubcommand; call: Call; name: string } | undefined {
  if (invocation?.program !== "git") return undefined;
  const name = parseOptions(invocation.args, GIT_OPTIONS, LEADING).operands[0]?.text ?? "";
  const row = rowNamed(name);
  const call = row && readCall(subcommand(name), invocation);
  return call && { row, call, name };
}
