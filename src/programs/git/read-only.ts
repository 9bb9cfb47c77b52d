import { byProgram } from "../../base/names.ts";
import type { Exceptions, Program } from "../../model/program.ts";
import { command, parseCall } from "../../syntax/command.ts";
import { GNU } from "../../syntax/options.ts";
import { actingArgument, operandBeyond } from "../only-reads.ts";
import { optionsOf } from "./commands.ts";

type Subcommand = Exceptions & Pick<Program, "options">;

const SHOWS = `status log show diff diff-tree diff-files diff-index range-diff blame annotate shortlog whatchanged rev-list
  rev-parse describe name-rev merge-base cherry ls-files ls-tree cat-file for-each-ref show-ref show-branch count-objects
  check-ignore check-attr version`;

const shows: Subcommand = {
  unlessOption: ["output", "ext-diff"],
  options: "output= output-indicator-new= output-indicator-old= output-indicator-context=",
};

/** The first operand picks an action. `""` is none. */
const only = (...actions: string[]): Subcommand => ({
  ...shows,
  unless({ invocation }) {
    const action = invocation.args.find(({ text }) => text !== "-v" && text !== "--verbose")?.text ?? "";
    return actions.includes(action) ? undefined : action;
  },
});

const LISTING = "list contains no-contains merged no-merged points-at sort format color no-color column".split(" ");
const GETTERS = ["list", "get", "get-all", "get-regexp"];

/** Only these options are known to be harmless, and a name is something to create unless one of `lists` is given. */
const lister = (harmless: readonly string[], lists = ["list"]): Subcommand => ({
  unless({ flags, operands }) {
    const other = flags.all.find(({ names }) => !names.some((name) => harmless.includes(name)));
    return other?.word.text ?? (flags.has(...lists) ? undefined : operands[0]?.text);
  },
});

const SUBCOMMANDS: Record<string, Subcommand> = {
  grep: { unlessOption: ["open-files-in-pager"], options: "O|open-files-in-pager=? e= f=" },
  branch: lister([...LISTING, "all", "remotes", "verbose", "show-current"]),
  tag: lister([...LISTING, "n"]),
  config: lister([...GETTERS, "global", "system", "local", "show-origin", "show-scope", "name-only"], GETTERS),
  "symbolic-ref": { options: "d|delete", unlessOption: ["delete"], unless: operandBeyond(1) },
  reflog: {
    ...shows,
    unless: ({ operands }) => operands.find(({ text }) => ["expire", "delete", "drop", "write"].includes(text))?.text,
  },
  remote: only("", "get-url"),
  stash: only("list", "show"),
  worktree: only("list"),
  submodule: only("", "status"),
  notes: only("", "list", "show"),
};

const subcommandNamed = byProgram(() => ({ [SHOWS]: shows, ...SUBCOMMANDS }));

export const GIT_ONLY_READS: Exceptions = {
  // With `-c`, any subcommand can be made to run any program.
  unlessOption: ["c", "config-env", "exec-path", "paginate"],
  unless({ flags, operands: [name, ...args], invocation }) {
    const unlisted = flags.all.find(({ isListed }) => !isListed)?.word.text;
    if (unlisted || !name) return unlisted;
    const subcommand = subcommandNamed(name.text);
    const reading = command("git", subcommand?.options ?? optionsOf(name.text), GNU);
    const call = parseCall(reading, { ...invocation, args });
    const action = subcommand && call ? actingArgument(subcommand, call, reading) : "";
    return action === undefined ? undefined : `${name.text} ${action}`.trim();
  },
};
