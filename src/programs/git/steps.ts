import type { Call } from "../../syntax/command.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { literal, textsOf, type Word } from "../../syntax/shell/word.ts";
import { checkedOutPaths, HEAD } from "./checkout.ts";
import { type BySubcommand, consult } from "./commands.ts";
import { pushOf } from "./refspecs.ts";

export type FileState = "staged" | "edited" | "untracked" | "ignored";

/** Files in some states go into the index, a commit or a stash. No pathspecs means the whole working tree. */
interface Save {
  readonly does: "stage" | "commit" | "stash";
  readonly takes: readonly FileState[];
  readonly pathspecs: readonly Word[];
}

/** What a git command changes about where work is kept, for the commands that follow it on a line. */
export type Step =
  | Save
  /** Takes back what was saved. */
  | { readonly does: "unstage" | "unstash" | "uncommit" }
  /** Puts a stash's files back, and keeps the stash. */
  | { readonly does: "apply"; readonly which: Word }
  | { readonly does: "switch"; readonly to: Word | undefined }
  /** The commits that these revisions reach get another holder: the current branch, or a remote. */
  | { readonly does: "merge" | "push"; readonly revisions: readonly Word[] }
  /** Branches or tags are put on these revisions. With none, they are deleted. */
  | { readonly does: "name"; readonly names: readonly Word[]; readonly revisions: readonly Word[] }
  /** The remotes' branches may move or go. */
  | { readonly does: "fetch" }
  /** Linked worktrees are removed or forgotten. */
  | { readonly does: "tidy" };

export const NEWEST_STASH = literal("0");

const saving = (
  does: Save["does"],
  { flags }: Call,
  pathspecs: readonly Word[],
  takes: (FileState | false)[],
): Step[] =>
  flags.has("dry-run", "patch", "interactive", "pathspec-from-file", "intent-to-add", "edit", "short", "porcelain")
    ? []
    : [{ does, pathspecs, takes: takes.filter((state) => state !== false) }];

function byAdd(call: Call): Step[] {
  const { flags, operands } = call;
  if (operands.length === 0 && !flags.has("all", "update")) return [];
  const takesNew = !flags.has("update");
  return saving("stage", call, operands, [
    "edited",
    takesNew && "untracked",
    takesNew && flags.has("force") && "ignored",
  ]);
}

function byStash(call: Call): Step[] {
  const { flags, operands, afterDashes } = call;
  const [action = "push"] = operands.length === afterDashes?.length ? [] : textsOf(operands);
  if (["pop", "drop", "clear", "branch"].includes(action)) return [{ does: "unstash" }];
  if (action === "apply") return [{ does: "apply", which: operands[1] ?? NEWEST_STASH }];
  if (action !== "push" && action !== "save") return [];
  return saving("stash", call, afterDashes ?? (action === "push" ? operands.slice(1) : []), [
    "staged",
    !flags.has("staged") && "edited",
    flags.has("include-untracked", "all") && "untracked",
    flags.has("all") && "ignored",
  ]);
}

function bySwitch({ flags, operands: [place] }: Call, names: readonly Word[]): Step[] {
  const naming: Step[] = names.length > 0 ? [{ does: "name", names, revisions: [place ?? HEAD] }] : [];
  return [...naming, { does: "switch", to: flags.has("orphan") ? undefined : (place ?? HEAD) }];
}

const merging = (revisions: readonly Word[]): Step => ({ does: "merge", revisions });

/** With a second operand, it switches to that branch first. */
const byRebase = ({ flags, operands }: Call): Step[] =>
  operands.length > 1 ? [{ does: "switch", to: undefined }, merging([])] : [merging(flags.has("onto") ? [] : operands)];

function byNaming({ flags, operands }: Call): Step[] {
  const [name, place = HEAD] = operands;
  if (flags.has("remotes")) return [{ does: "fetch" }];
  if (flags.has("delete", "D")) return [{ does: "name", names: operands, revisions: [] }];
  const onlyNames = flags.all.every(({ names }) => ["f", "q", "a", "s", "m"].includes(names[0] ?? ""));
  return name && onlyNames && !flags.has("move") ? [{ does: "name", names: [name], revisions: [place] }] : [];
}

function byReset({ operands, afterDashes }: Call): Step[] {
  const staysOnHead = operands.length === (afterDashes?.length ?? 0) || operands[0]?.text === "HEAD";
  return [{ does: staysOnHead ? "unstage" : "uncommit" }];
}

/** A refspec may move local branches too. */
const byFetch = ({ operands }: Call): Step[] =>
  operands.slice(1).some(({ text }) => text.includes(":")) ? [] : [{ does: "fetch" }];

function byPush(call: Call): Step[] {
  const push = pushOf(call);
  if (!push || push.remote === ".") return [];
  const { updates } = push;
  const sources = typeof updates === "string" ? ["--branches"] : updates.map(({ source }) => source).filter(Boolean);
  const tags = call.flags.has("tags", "mirror") ? ["--tags"] : [];
  return [{ does: "push", revisions: [...sources, ...tags].map(literal) }];
}

const STEPS: BySubcommand<Step> = {
  add: byAdd,
  branch: byNaming,
  checkout: (call) =>
    checkedOutPaths(call).length > 0 || call.flags.has("patch", "merge")
      ? []
      : bySwitch(call, call.flags.values("b", "B")),
  "cherry-pick": () => [merging([])],
  commit: (call) =>
    saving("commit", call, call.operands, ["staged", (call.flags.has("all") || call.operands.length > 0) && "edited"]),
  fetch: byFetch,
  merge: ({ flags, operands }) => [merging(flags.has("abort", "squash", "no-commit") ? [] : operands)],
  pull: () => [{ does: "fetch" }, merging([])],
  push: byPush,
  rebase: byRebase,
  reset: byReset,
  restore: ({ flags }) => (flags.has("staged") && !flags.has("source") ? [{ does: "unstage" }] : []),
  stash: byStash,
  switch: (call) => bySwitch(call, call.flags.values("c", "C")),
  tag: byNaming,
  worktree: ({ operands: [action] }) => (["remove", "prune"].includes(action?.text ?? "") ? [{ does: "tidy" }] : []),
};

export const stepsOf = (invocation: Invocation): readonly Step[] => consult(STEPS, invocation);
