import type { Call } from "../../syntax/command.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { literal, textsOf, type Word } from "../../syntax/shell/word.ts";
import { checkedOutPaths } from "./checkout.ts";
import { readSubcommand } from "./table.ts";
import { HEAD } from "./work.ts";

/** The plain forms of git commands that a later one on the line can count on. Any other may change anything. */
export type Step =
  /** These take every edit in the working tree, but for `commit`, which takes what is staged. */
  | { readonly does: "stash" | "add-all" | "commit-all" | "commit"; readonly takesUntracked?: boolean }
  /** With no branch, the line does not show where HEAD ends up. */
  | { readonly does: "switch"; readonly branch: Word | undefined }
  /** A revision's commits get another holder: a new name, the current branch or a remote. */
  | { readonly does: "hold" | "merge" | "push"; readonly revision: Word | undefined; readonly name?: Word | undefined }
  | { readonly does: "fetch" | "tidy" }
  | { readonly does: "apply"; readonly stash: Word | undefined };

export const ALL_BRANCHES = literal("--branches");

const takesAll = ({ flags }: Call, pathspecs: readonly Word[]) =>
  pathspecs.length === 0 &&
  !flags.has("dry-run", "patch", "interactive", "staged", "pathspec-from-file", "intent-to-add", "short", "porcelain");

const only = (isPlain: boolean, step: Step): Step[] => (isPlain ? [step] : []);

function byStash(call: Call): Step[] {
  const [action = "push"] = textsOf(call.operands);
  if (action === "apply") return [{ does: "apply", stash: call.operands[1] }];
  const pathspecs = call.afterDashes ?? (action === "push" ? call.operands.slice(1) : []);
  const takesUntracked = call.flags.has("include-untracked", "all");
  return only(["push", "save"].includes(action) && takesAll(call, pathspecs), { does: "stash", takesUntracked });
}

/** A dot is the whole working tree only at its top, which the line does not show. */
function byAdd(call: Call): Step[] {
  const pathspecs = call.operands.filter(({ text }) => text !== ".");
  return only((call.flags.has("all", "update") || call.operands.length > 0) && takesAll(call, pathspecs), {
    does: "add-all",
  });
}

function bySwitch(call: Call): Step[] {
  const { flags, operands } = call;
  const branch = flags.has("b", "B", "c", "C", "orphan", "detach", "track") ? undefined : operands[0];
  return only(checkedOutPaths(call).length === 0 && !flags.has("patch", "merge"), { does: "switch", branch });
}

function byNaming({ flags, operands: [name, revision = HEAD] }: Call): Step[] {
  if (flags.has("delete") && flags.all.length === 1) return [{ does: "tidy" }];
  const onlyNames = flags.all.every(({ names }) => ["f", "q", "a", "s"].includes(names[0] ?? ""));
  return only(name !== undefined && onlyNames, { does: "hold", revision, name });
}

/** A refspec may move or delete branches. */
const hasRefspec = ({ operands }: Call) => operands.slice(1).some(({ text }) => /[:+]/.test(text));

function byPush(call: Call): Step[] {
  const [remote, revision = call.flags.has("all") ? ALL_BRANCHES : HEAD] = call.operands;
  const isPlain = call.flags.all.every(({ names }) => ["u", "q", "all"].includes(names[0] ?? ""));
  return only(isPlain && remote?.text !== "." && !hasRefspec(call), { does: "push", revision });
}

const STEPS: Record<string, (call: Call) => readonly Step[]> = {
  add: byAdd,
  branch: byNaming,
  checkout: bySwitch,
  commit: (call) => only(takesAll(call, call.operands), { does: call.flags.has("all") ? "commit-all" : "commit" }),
  fetch: (call) => only(!hasRefspec(call), { does: "fetch" }),
  merge: ({ flags, operands }) =>
    only(!flags.has("abort", "squash", "no-commit"), { does: "merge", revision: operands[0] }),
  pull: (call) => only(!hasRefspec(call), { does: "merge", revision: undefined }),
  push: byPush,
  stash: byStash,
  switch: bySwitch,
  tag: (call) => (call.flags.has("delete") ? [] : byNaming(call)),
  worktree: ({ operands: [action] }) => only(["remove", "prune"].includes(action?.text ?? ""), { does: "tidy" }),
};

export function stepOf(invocation: Invocation): Step | undefined {
  const read = readSubcommand(invocation);
  return read && STEPS[read.name]?.(read.call)[0];
}
