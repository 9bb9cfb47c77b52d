import type { Call } from "../../syntax/command.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";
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
  | { readonly does: "unstash" | "uncommit" }
  | { readonly does: "switch"; readonly to: Word | undefined }
  /** The commits that these revisions reach get another holder: the current branch, a new ref, or a remote. */
  | { readonly does: "merge" | "name" | "push"; readonly revisions: readonly Word[] };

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
  const [action = "push"] = operands.length === afterDashes?.length ? [] : operands.map(({ text }) => text);
  if (["pop", "drop", "clear", "branch"].includes(action)) return [{ does: "unstash" }];
  if (action !== "push" && action !== "save") return [];
  return saving("stash", call, afterDashes ?? (action === "push" ? operands.slice(1) : []), [
    "staged",
    !flags.has("staged") && "edited",
    flags.has("include-untracked", "all") && "untracked",
    flags.has("all") && "ignored",
  ]);
}

function bySwitch({ flags, operands: [place] }: Call, creates: boolean): Step[] {
  const naming: Step[] = creates ? [{ does: "name", revisions: [place ?? HEAD] }] : [];
  return [...naming, { does: "switch", to: flags.has("orphan") ? undefined : (place ?? HEAD) }];
}

const byMerge = ({ flags, operands }: Call): Step[] => [
  { does: "merge", revisions: flags.has("abort", "squash", "no-commit") ? [] : operands },
];

const byNaming = ({ flags, operands: [name, place = HEAD] }: Call): Step[] =>
  name && flags.all.every(({ names }) => ["f", "q", "a", "s", "m"].includes(names[0] ?? "")) && !flags.has("move")
    ? [{ does: "name", revisions: [place] }]
    : [];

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
  checkout: (call) => (checkedOutPaths(call).length > 0 ? [] : bySwitch(call, call.flags.has("b", "B"))),
  "cherry-pick": byMerge,
  commit: (call) =>
    saving("commit", call, call.operands, ["staged", (call.flags.has("all") || call.operands.length > 0) && "edited"]),
  merge: byMerge,
  pull: () => [{ does: "merge", revisions: [] }],
  push: byPush,
  rebase: byMerge,
  reset: () => [{ does: "uncommit" }],
  stash: byStash,
  switch: (call) => bySwitch(call, call.flags.has("c", "C")),
  tag: byNaming,
};

export const stepsOf = (invocation: Invocation): readonly Step[] => consult(STEPS, invocation);
