import type { Exceptions } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { asCommand } from "../../syntax/shell/launch.ts";
import { queries } from "../everyday.ts";
import { operandBeyond } from "../only-reads.ts";
import { hasArgumentLike } from "../operands.ts";
import { inItsFolder, startsValuesOf, wordsBehind } from "./launches.ts";
import { noteSetting } from "./meanings.ts";
import type { GitSubcommand } from "./subcommand.ts";

export const WRITES_OR_RUNS = ["output", "ext-diff"];

/** The first operand picks an action. `""` is none. */
export const only = (...actions: string[]): Exceptions => ({
  unless({ invocation: { args } }) {
    const action = args.find(({ text }) => text !== "-v" && text !== "--verbose")?.text ?? "";
    // Behind the action, the options are those of `git log`.
    return actions.includes(action) ? args.find(({ text }) => /^--(?:ou|ext)/.test(text))?.text : action;
  },
});

/** Only these options are known to be harmless, and a name is something to create unless one of `lists` is given. */
export const lister = (harmless: readonly string[], lists = ["list"]): Exceptions => ({
  unless({ flags, operands }) {
    const other = flags.all.find(({ names }) => !names.some((name) => harmless.includes(name)));
    return other?.word.text ?? (flags.has(...lists) ? undefined : operands[0]?.text);
  },
});

export const printsNoPatch = (call: Call): boolean =>
  !hasArgumentLike(call, /^(?:--output|--raw|--patch|--word-diff|-[pLU]\d*$)/);

const GETTERS = ["list", "get", "get-all", "get-regexp"];

const SHOWS = {
  options: "output= output-indicator-new= output-indicator-old= output-indicator-context=",
  onlyReads: { unlessOption: WRITES_OR_RUNS },
};

/** Subcommands that mostly read. */
export const READING: GitSubcommand[] = [
  { names: "status log", ...SHOWS, printsNoSecrets: true },
  { names: "diff", ...SHOWS, options: `${SHOWS.options} cached|staged` },
  {
    names: `show diff-tree diff-files diff-index range-diff blame annotate shortlog whatchanged rev-list rev-parse describe
      name-rev merge-base cherry ls-files ls-tree cat-file for-each-ref show-ref show-branch count-objects check-ignore
      check-attr version`,
    ...SHOWS,
  },
  { names: "grep", options: "O|open-files-in-pager=? e= f=", onlyReads: { unlessOption: ["open-files-in-pager"] } },
  { names: "symbolic-ref", options: "d|delete", onlyReads: { unlessOption: ["delete"], unless: operandBeyond(1) } },
  { names: "remote", onlyReads: only("", "get-url") },
  { names: "notes", onlyReads: only("", "list", "show") },
  { names: "help ls-remote" },
  {
    names: "config",
    options: "f|file= l|list get get-all get-regexp global system local show-origin show-scope name-only",
    launches: noteSetting,
    onlyReads: lister([...GETTERS, "global", "system", "local", "show-origin", "show-scope", "name-only"], GETTERS),
    everyday: [queries("* config", "global", /^user\.(?:name|email)$/)],
  },
  { names: "difftool", options: "x|extcmd=", launches: startsValuesOf("extcmd") },
  { names: "bisect", launches: (call, known) => asCommand(wordsBehind("run", call), inItsFolder(call, known)) },
];
