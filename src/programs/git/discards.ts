import type { Branches, Edits, Work } from "../../model/work.ts";
import { type Call, readCall } from "../../syntax/command.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";
import { editsLostToCheckout, HEAD, hunksOf, overwriting } from "./checkout.ts";
import { type BySubcommand, consult, subcommand } from "./commands.ts";
import { overwrittenBranches, pushOf } from "./refspecs.ts";

const moving = (name: Word | undefined, place = HEAD): Branches[] =>
  name ? [{ of: "branches", names: [name], place }] : [];

export const forcesDeletion = ({ flags }: Call): boolean =>
  (flags.has("D") || (flags.has("delete") && flags.has("force"))) && !flags.has("remotes");

function byBranch(call: Call): Work[] {
  const { flags, operands } = call;
  if (forcesDeletion(call)) return operands.length > 0 ? [{ of: "branches", names: operands }] : [];
  if (!flags.has("M", "C", "force") || flags.has("delete", "D")) return [];
  const [name, place] = flags.has("M", "C", "move", "copy") ? operands.toReversed() : operands;
  return moving(name, place);
}

function byUpdateRef({ flags, operands: [ref, place] }: Call): Work[] {
  const name = ref?.kind === "literal" && /^refs\/heads\/(.+)/.exec(ref.text)?.[1];
  if (!name) return [];
  return flags.has("delete") ? [{ of: "branches", names: [literal(name)] }] : moving(place && literal(name), place);
}

function byReset({ flags, operands: [place = HEAD] }: Call): Work[] {
  if (!flags.has("hard", "merge")) return [];
  const edits = { ...overwriting([], place), unstaged: flags.has("hard") };
  return place.text === "HEAD" ? [edits] : [edits, { of: "branches", names: [], place }];
}

export const restoresFiles = ({ flags }: Call): boolean =>
  (flags.has("worktree") || !flags.has("staged")) && !flags.has("patch");

function byRestore(call: Call): Work[] {
  const { flags, operands } = call;
  const staged = flags.has("staged");
  if (flags.has("patch")) return staged ? [] : [hunksOf(operands)];
  const source = flags.value("source") ?? (staged ? HEAD : undefined);
  return restoresFiles(call) && operands.length > 0 ? [{ ...overwriting(operands, source), staged }] : [];
}

export const cleans = ({ flags }: Call): boolean => flags.has("force") && !flags.has("dry-run", "interactive");

function byClean(call: Call): Work[] {
  if (!cleans(call)) return [];
  // A second -f lets it into nested repositories.
  const reach = call.flags.all.filter(({ names }) => ["d", "x", "X", "force"].some((name) => names.includes(name)));
  const options = [
    ...reach.map(({ names }) => literal(`-${names[0]}`)),
    ...call.flags.values("exclude").flatMap((pattern) => [literal("-e"), pattern]),
  ];
  return [{ of: "untracked", options, pathspecs: call.operands }];
}

function byWorktree({ flags, operands: [action, folder, place] }: Call): Work[] {
  if (action?.text === "add") return moving(flags.value("B"), place);
  return action?.text === "remove" && folder ? [{ of: "checkout", folder, onlyIgnored: !flags.has("force") }] : [];
}

function bySubmodule({ flags, operands: [action, ...folders] }: Call): Work[] {
  if (!flags.has("force")) return [];
  if (action?.text === "deinit") return folders.map((folder) => ({ of: "checkout", folder }));
  return action?.text === "update" ? [{ ...overwriting(folders, undefined), staged: true, submodules: true }] : [];
}

function byStash({ operands: [action, which = literal("0")] }: Call): Work[] {
  if (action?.text === "clear") return [{ of: "stashes", which: "all" }];
  return action?.text === "drop" ? [{ of: "stashes", which }] : [];
}

/** `git diff | git apply -R`. Which files that takes is up to the command before it. */
const byApply = ({ flags, invocation: { stdin } }: Call): Work[] =>
  flags.has("reverse") && !flags.has("check", "cached", "stat", "numstat") && stdin?.producer === "git"
    ? [{ ...overwriting([], undefined), isReversed: true }]
    : [];

/** The pathspecs of a diff of the working files. A diff of commits or of the index can be made again. */
export function diffedBy(invocation: Invocation | undefined): readonly Word[] | undefined {
  const diff = invocation && readCall(subcommand("diff"), invocation);
  if (!diff || diff.flags.has("cached")) return undefined;
  return diff.afterDashes ?? diff.operands.filter(({ text }) => text !== "HEAD");
}

/** Giving up a merge or its kin also gives up the conflicts that were resolved by hand. */
const byGivingUp =
  (takesUnstaged: boolean) =>
  ({ flags }: Call): Work[] =>
    flags.has("abort", "skip") ? [{ ...overwriting([], HEAD), unstaged: takesUnstaged, givesUp: true }] : [];

const byFetch = (call: Call): Work[] =>
  overwrittenBranches(call).flatMap((name) => (name.includes("*") ? [] : { of: "branches", names: [literal(name)] }));

function byPush(call: Call): Work[] {
  const push = pushOf(call);
  const forcesTags = call.flags.has("tags") && call.flags.has("force");
  if (!push || forcesTags || call.flags.has("prune")) return [];
  if (typeof push.updates === "string") return call.flags.has("force", "mirror") ? [push] : [];
  const updates = push.updates.filter(({ source, destination, isForced }) => destination && (isForced || !source));
  return updates.length > 0 ? [{ ...push, updates }] : [];
}

function withOptions(lost: (call: Call) => readonly Work[]) {
  return (call: Call): Work[] => {
    const submodules = call.flags.has("recurse-submodules");
    const works = call.flags.has("pathspec-from-file") ? [] : lost(call);
    return works.map((work) => (work.of === "edits" ? ({ submodules, ...work } satisfies Edits) : work));
  };
}

const DISCARDS: BySubcommand<Work> = {
  am: byGivingUp(false),
  apply: byApply,
  branch: byBranch,
  checkout: withOptions((call) => [...editsLostToCheckout(call), ...moving(call.flags.value("B"), call.operands[0])]),
  "checkout-index": ({ flags, operands }) =>
    flags.has("force") && !flags.has("prefix", "stdin") ? [overwriting(operands, undefined)] : [],
  "cherry-pick": byGivingUp(false),
  clean: byClean,
  fetch: byFetch,
  merge: byGivingUp(false),
  pull: byFetch,
  push: byPush,
  "read-tree": withOptions(({ flags, operands: [source = HEAD] }) =>
    flags.has("reset") && flags.has("u") && !flags.has("dry-run") ? [overwriting([], source)] : [],
  ),
  rebase: byGivingUp(true),
  reset: withOptions(byReset),
  restore: withOptions(byRestore),
  revert: byGivingUp(false),
  rm: withOptions(({ flags, operands }) =>
    flags.has("force") && !flags.has("cached", "dry-run") && operands.length > 0
      ? [{ ...overwriting(operands, undefined), staged: true, submodules: true }]
      : [],
  ),
  stash: byStash,
  submodule: bySubmodule,
  switch: withOptions(({ flags, operands: [place] }) => [
    ...(flags.has("force") ? [overwriting([], place ?? HEAD)] : []),
    ...moving(flags.value("C"), place),
  ]),
  tag: ({ flags, operands }) => (flags.has("delete") ? [{ of: "tags", names: operands }] : []),
  "update-ref": byUpdateRef,
  worktree: byWorktree,
};

/** All that a git command may throw away. None if the line does not show what that is. */
export const workDiscardedBy = (invocation: Invocation): readonly Work[] => consult(DISCARDS, invocation);
