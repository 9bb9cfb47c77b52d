import { type CommandRule, rule } from "../../model/rule.ts";
import { replaceFlag, replaceSubcommand, sourceOf, withFlag } from "../../model/suggest.ts";
import type { Call } from "../../syntax/command.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { hasOperand } from "../operands.ts";
import { checkedOutPaths, isOtherCommit, sourceOfPaths } from "./checkout.ts";
import { subcommand } from "./commands.ts";
import { cleans, restoresFiles } from "./discards.ts";

/** Taking one side of a conflict loses nothing, but in a whole folder it also overwrites the files that have none. */
const takesSide = (call: Call) => call.flags.has("ours", "theirs") && !hasOperand(call, /^(?:\.\/?|:\/|\*)$/);

/** A stash does the same job, but not during a conflict, for paths listed in a file, or for another commit's files. */
const stashPaths = (call: Call, paths: readonly Word[], source: Word | undefined) =>
  call.flags.has("ours", "theirs", "pathspec-from-file") || isOtherCommit(source)
    ? undefined
    : replaceSubcommand(call, `stash push -- ${sourceOf(paths)}`);

export const worktreeRules = (): CommandRule[] => [
  rule({
    id: "git.reset-hard",
    on: subcommand("reset"),
    about: "discard",
    when: ({ flags }) => flags.has("hard", "merge"),
    verdict: "ask",
    reason: "Discards your uncommitted changes for good.",
    advice: "Stash them first, or use --keep, which stops rather than lose any.",
    suggest(call) {
      const movesBranch = call.operands.some(({ text }) => text !== "HEAD");
      return replaceSubcommand(call, movesBranch ? `reset --keep ${sourceOf(call.operands)}` : "stash");
    },
    suggestsSameJob: true,
    matches: ["git reset --hard", "git -C app reset --har HEAD~1", "git reset --merge", "git reset origin/main --hard"],
    ignores: ["git reset HEAD~1", "git reset --soft HEAD~1", "git reset --keep main", "git reset -- --hard"],
  }),
  rule({
    id: "git.checkout-paths",
    on: subcommand("checkout"),
    about: "discard",
    when: (call) =>
      !call.flags.has("patch") &&
      !takesSide(call) &&
      (checkedOutPaths(call).length > 0 || call.flags.has("pathspec-from-file")),
    verdict: "ask",
    reason: "Overwrites your edits to these files for good.",
    advice: "Stash them instead, and they can be brought back.",
    suggest: (call) => stashPaths(call, checkedOutPaths(call), sourceOfPaths(call)),
    suggestsSameJob: true,
    matches: [
      "git checkout -- src/app.ts",
      "git checkout .",
      "git checkout main src",
      "git checkout README.md",
      "git checkout --theirs .",
      "git checkout $(git diff --name-only)",
    ],
    ignores: [
      "git checkout main",
      "git checkout v1.2.x",
      'git checkout $(git describe --tags --match "v*")',
      "git checkout -b fix/a.js main",
      "git checkout -p .",
      "git checkout --ours a.ts",
    ],
  }),
  rule({
    id: "git.switch-force",
    on: [subcommand("checkout"), subcommand("switch")],
    about: "discard",
    when: ({ flags }) => flags.has("force"),
    verdict: "ask",
    reason: "Discards your uncommitted changes while switching.",
    advice: "Without the option, git stops if anything would be lost.",
    suggest: (call) =>
      call.operands.length > 0 || call.flags.has("b", "B", "c", "C", "orphan")
        ? replaceFlag(call, "force", "")
        : replaceSubcommand(call, "stash"),
    suggestsSameJob: true,
    matches: ["git checkout -f", "git switch --discard-changes main", "git checkout --force main"],
    ignores: ["git switch -c fix-f", "git switch --force-create topic"],
  }),
  rule({
    id: "git.restore",
    on: subcommand("restore"),
    about: "discard",
    when: (call) =>
      (call.operands.length > 0 || call.flags.has("pathspec-from-file")) && restoresFiles(call) && !takesSide(call),
    verdict: "ask",
    reason: "Discards your edits to these files for good.",
    advice: "Stash them instead, or add --staged to only unstage.",
    suggest: (call) => stashPaths(call, call.operands, call.flags.value("source")),
    suggestsSameJob: true,
    matches: ["git restore src/app.ts", "git restore -SW .", "git restore --source HEAD~2 docs"],
    ignores: ["git restore --staged .", "git restore docs -S", "git restore -p"],
  }),
  rule({
    id: "git.clean-force",
    on: subcommand("clean"),
    about: "discard",
    when: cleans,
    verdict: "ask",
    reason: "Deletes untracked files for good.",
    advice: "A dry run lists what would go.",
    suggest: (call) => withFlag(call, "--dry-run"),
    matches: ["git clean -fd my-notes", "git -C app clean --force", "git -c clean.requireForce=false clean -d"],
    ignores: ["git clean -fn", "git clean -i", "git clean -d"],
  }),
  rule({
    id: "git.rm-force",
    on: subcommand("rm"),
    about: "discard",
    when: ({ flags }) => flags.has("force") && !flags.has("cached", "dry-run"),
    verdict: "ask",
    reason: "Deletes files even if they hold uncommitted edits.",
    suggest: (call) => replaceFlag(call, "force", ""),
    suggestsSameJob: true,
    matches: ["git rm -rf src"],
    ignores: ["git rm old.txt", "git rm -rf --cached ."],
  }),
  rule({
    id: "git.extras-discard",
    on: subcommand("clear|clear-soft|reset-file|obliterate|delete-branch|delete-tag|undo|sync"),
    when({ subcommand: [name], flags }) {
      if (name?.text === "undo") return flags.has("hard");
      return name?.text !== "sync" || flags.has("f", "force");
    },
    verdict: "ask",
    reason: "Discards work or history, with no check by git.",
    matches: ["git obliterate secrets.txt", "git delete-branch topic", "git undo --hard", "git sync -f"],
    ignores: ["git delete-merged-branches", "git undo", "git sync"],
  }),
  rule({
    id: "git.stash-drop",
    on: subcommand("stash drop|clear"),
    about: "discard",
    verdict: "ask",
    reason: "Deletes stashed changes for good.",
    advice: "Look at them first.",
    suggest: (call) =>
      replaceSubcommand(
        call,
        call.subcommand[1]?.text === "clear" ? "stash list" : `stash show -p ${sourceOf(call.operands)}`,
      ),
    matches: ["git stash drop", "git stash clear", "git stash drop -q 'stash@{2}'"],
    ignores: ["git stash pop", "git stash push -m drop"],
  }),
  rule({
    id: "git.worktree-force",
    on: [subcommand("worktree remove"), subcommand("submodule deinit|update")],
    about: "discard",
    when: ({ flags }) => flags.has("force"),
    verdict: "ask",
    reason: "Discards uncommitted work in another checkout.",
    suggest: (call) => replaceFlag(call, "force", ""),
    suggestsSameJob: true,
    matches: ["git worktree remove --force ../hotfix", "git submodule deinit -f vendor/lib"],
    ignores: ["git worktree remove ../hotfix", "git submodule update --init"],
  }),
  rule({
    id: "git.overwrite-from-index",
    on: [subcommand("read-tree"), subcommand("checkout-index")],
    about: "discard",
    when: ({ flags }) =>
      (flags.has("force") || (flags.has("reset") && flags.has("u"))) && !flags.has("dry-run", "prefix"),
    verdict: "ask",
    reason: "Overwrites your edits with the index's content.",
    matches: ["git read-tree -u --reset HEAD", "git checkout-index -af"],
    ignores: ["git read-tree HEAD", "git checkout-index -af --prefix=out/"],
  }),
];
