import { startsWithHole } from "../../base/markers.ts";
import { remembered } from "../../base/memory.ts";
import { from } from "../../base/paths.ts";
import { type Call, type Command, command, readCall } from "../../syntax/command.ts";
import { GNU, LEADING, parseOptions } from "../../syntax/options.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import type { Word } from "../../syntax/shell/word.ts";

export const GIT_OPTIONS = "C= c= git-dir= work-tree= namespace= config-env= super-prefix= attr-source=";

const LISTING = "l|list contains= no-contains= merged= no-merged= points-at= sort= format= color=? no-color column=?";
const PICKING = "abort skip m|mainline= X|strategy-option= strategy=";

/** Each subcommand's options. Harmless ones are listed where they take a value, or an abbreviation could mean them. */
const OPTIONS: Record<string, string> = {
  add: "A|all u|update f|force n|dry-run p|patch i|interactive e|edit N|intent-to-add pathspec-from-file=",
  am: "abort skip",
  annex: "f|force",
  apply: "R|reverse check cached index stat numstat",
  branch: `${LISTING} d|delete D f|force r|remotes a|all v|verbose show-current m|move M c|copy C u|set-upstream-to= t|track=? -i`,
  checkout: "f|force b= B= orphan= t|track=? p|patch ours theirs m|merge d|detach conflict= -l pathspec-from-file=",
  "checkout-index": "f|force a|all prefix=",
  "cherry-pick": PICKING,
  clean: "f|force n|dry-run i|interactive e|exclude= d x X q|quiet",
  clone: "depth= b|branch= o|origin= c|config= filter=",
  commit: `a|all i|include n|no-verify m|message= F|file= C|reuse-message= c|reedit-message= author= date= fixup= squash=
    S|gpg-sign=? u|untracked-files=? dry-run short porcelain p|patch interactive amend pathspec-from-file=`,
  config: "f|file= l|list get get-all get-regexp global system local show-origin show-scope name-only",
  diff: "cached|staged",
  difftool: "x|extcmd=",
  fetch: "f|force p|prune dry-run depth= j|jobs= o|server-option=",
  gc: "prune=?",
  merge: "abort squash no-commit m|message= s|strategy= X|strategy-option=",
  mv: "f|force n|dry-run",
  prune: "n|dry-run expire=",
  pull: "f|force p|prune dry-run depth= j|jobs= o|server-option= s|strategy= X|strategy-option=",
  push: `f|force force-with-lease=? force-if-includes follow-tags n|dry-run d|delete mirror prune porcelain progress
    all|branches o|push-option= repo= receive-pack|exec= u|set-upstream tags -v atomic`,
  "read-tree": "n|dry-run reset u",
  rebase: "abort skip x|exec= onto= s|strategy= X|strategy-option=",
  reflog: "n|dry-run",
  reset: "hard merge mixed soft keep q|quiet p|patch pathspec-from-file= recurse-submodules=?",
  restore: "S|staged W|worktree s|source= p|patch ours theirs m|merge pathspec-from-file= conflict=",
  revert: PICKING,
  rm: "f|force n|dry-run cached r ignore-unmatch pathspec-from-file=",
  stash: "m|message= u|include-untracked a|all S|staged p|patch k|keep-index pathspec-from-file=",
  submodule: "f|force all",
  switch: "f|force|discard-changes c|create= C|force-create= d|detach orphan= t|track=? m|merge conflict=",
  tag: `${LISTING} n=? d|delete f|force m|message= F|file= u|local-user= -aesv`,
  "update-ref": "d|delete m= stdin",
  worktree: "f|force b= B= reason=",
};

export const optionsOf = (name: string): string | undefined =>
  Object.hasOwn(OPTIONS, name) ? OPTIONS[name] : undefined;

/** `subcommand("stash drop|clear")`, with the options of its first word. */
export const subcommand = remembered(
  (path): Command => command("git", `${GIT_OPTIONS} h|help`, GNU).sub(path, optionsOf(path.split(/[ |]/)[0] ?? "")),
);

/** A table of what subcommands do, by name. */
export type BySubcommand<Result> = Record<string, (call: Call) => readonly Result[]>;

/** What a table says of an invocation. */
export function consult<Result>(table: BySubcommand<Result>, invocation: Invocation | undefined): readonly Result[] {
  if (invocation?.program !== "git") return [];
  const name = parseOptions(invocation.args, GIT_OPTIONS, LEADING).operands[0]?.text ?? "";
  const call = Object.hasOwn(table, name) && readCall(subcommand(name), invocation);
  return (call && table[name]?.(call)) || [];
}

/** The folders that `-C` leads through. */
const foldersGiven = ({ args }: Invocation): Word[] => parseOptions(args, GIT_OPTIONS, LEADING).flags.values("C");

/** A path as git takes it, in marked form: from where its `-C` options lead. */
export const seenByGit = (invocation: Invocation, path = "."): string =>
  [...foldersGiven(invocation).map(({ marked }) => marked), path].reduce((folder, next) =>
    startsWithHole(next) ? next : from(folder, next),
  );

/** The absolute folder that git runs in, if the line shows it. */
export function folderOf(invocation: Invocation): string | undefined {
  const folder = from(invocation.cwd ?? "?", seenByGit(invocation));
  return folder.startsWith("/") && foldersGiven(invocation).every(({ kind }) => kind === "literal")
    ? folder
    : undefined;
}

/** The repository's folders, where options put them somewhere else than git would look. */
export const redirectionsOf = ({ args }: Invocation): Word[] =>
  parseOptions(args, GIT_OPTIONS, LEADING).flags.values("work-tree", "git-dir");

/** Whether a setting like this is given with `-c`. */
export const hasSetting = ({ globals }: Call, setting: RegExp): boolean =>
  globals.values("c").some(({ text }) => setting.test(text));

// These bear only on how git talks to its user.
const OUTPUT_OPTIONS = ["C", "P", "no-pager", "no-optional-locks"];
const OUTPUT_SETTINGS = ["color.", "advice.", "pager.", "user.", "core.pager=", "core.editor="];
const OUTPUT_VARIABLES = ["GIT_PAGER", "GIT_EDITOR", "GIT_TERMINAL_PROMPT", "GIT_OPTIONAL_LOCKS"];

/** Whether the line gives git settings or variables of its own, which a look-up does not have. */
export function hasOtherSettings({ args, assignments }: Invocation): boolean {
  const { flags } = parseOptions(args, GIT_OPTIONS, LEADING);
  const variables = [...assignments.keys()].filter((name) => name.startsWith("GIT_") || name === "HOME");
  return (
    variables.some((name) => !OUTPUT_VARIABLES.includes(name)) ||
    flags.all.some(({ spelling }) => spelling !== "c" && !OUTPUT_OPTIONS.includes(spelling)) ||
    flags.values("c").some(({ text }) => !OUTPUT_SETTINGS.some((start) => text.startsWith(start)))
  );
}
