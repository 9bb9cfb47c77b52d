import { byProgram } from "../../base/names.ts";
import type { Options } from "../../syntax/options.ts";
import { atMost, type Reader } from "../old/reader.ts";

/** With `-c`, any subcommand can be made to run any program. */
export const GIT: Reader = {
  acts: "c= config-env= exec-path=? p|paginate",
  takes: "C= git-dir= work-tree= namespace= P|no-pager no-optional-locks literal-pathspecs bare v|version",
};

const SHOWS = `status log show diff diff-tree diff-files diff-index range-diff blame annotate shortlog whatchanged rev-list
  rev-parse describe name-rev merge-base cherry ls-files ls-tree cat-file for-each-ref show-ref show-branch count-objects
  check-ignore check-attr version`;

const shows: Reader = {
  acts: "output= ext-diff",
  takes: "output-indicator-new= output-indicator-old= output-indicator-context=",
};

/** The first operand picks an action. `""` is none. */
const only = (...actions: string[]): Reader => ({
  ...shows,
  checkWords(words) {
    const action = words.find((word) => !/^(-v|--verbose)$/.test(word)) ?? "";
    return actions.includes(action) ? undefined : action;
  },
});

const LISTING = "l|list contains= no-contains= merged= no-merged= points-at= sort= format=";

/** Only these options are known to be harmless, and a name is something to create unless `lists` is given. */
const lister = (takes: string, ...lists: string[]): Reader => ({
  takes,
  check({ flags, operands }: Options) {
    const other = flags.all.find(({ isListed, spelling }) => !isListed || spelling === "no-list");
    return other?.word.text ?? (flags.has(...lists) ? undefined : operands[0]?.text);
  },
});

const SUBCOMMANDS: Record<string, Reader> = {
  grep: { acts: "O|open-files-in-pager=?", takes: "e= f=" },
  branch: lister(`${LISTING} a|all r|remotes v|verbose show-current color=? no-color column=?`, "list"),
  tag: lister(`${LISTING} n=? color=? column=?`, "list"),
  config: lister(
    "l|list get get-all get-regexp global system local show-origin show-scope name-only",
    "list",
    "get",
    "get-all",
    "get-regexp",
  ),
  "symbolic-ref": { acts: "d|delete", check: atMost(1) },
  reflog: {
    ...shows,
    check: ({ operands }) => operands.find(({ text }) => /^(expire|delete|drop|write)$/.test(text))?.text,
  },
  remote: only("", "get-url"),
  stash: only("list", "show"),
  worktree: only("list"),
  submodule: only("", "status"),
  notes: only("", "list", "show"),
};

export const gitReaderOf = byProgram(() => ({ [SHOWS]: shows, ...SUBCOMMANDS }));
