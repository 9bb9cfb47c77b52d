import { family } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { replaceFlag, replaceSubcommand, sourceOf, withFlag } from "../../model/suggest.ts";
import type { Call } from "../../syntax/command.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { hasOperand } from "../operands.ts";
import { gitCommands, hasSetting } from "./commands.ts";

const BRANCH_PREFIX =
  /^(?:origin|upstream|refs|tags|feat|feature|fix|bugfix|hotfix|release|chore|renovate|dependabot)\/|^v?\d+\.\d/;

/** Without `--`, only its spelling tells a path from a branch. */
function looksLikePath({ text, kind, holes }: Word): boolean {
  if (holes.some(({ source }) => / (?:--name-only|ls-files)\b/.test(source))) return true;
  if (
    kind === "glob" ||
    /^(?:[.:/]|(?:src|lib)\/)|\/$|\/\.|\*|(?:^|\/)(?:Makefile|Dockerfile|Gemfile|LICENSE)$/.test(text)
  )
    return true;
  return (
    kind === "literal" && /\.(?!x$|rc\d|dev\d?$|beta|alpha)[a-z][a-z\d]{0,6}$/i.test(text) && !BRANCH_PREFIX.test(text)
  );
}

/** The paths whose edits a checkout would overwrite. */
export function checkedOutPaths({ flags, operands, afterDashes }: Call): readonly Word[] {
  if (afterDashes) return afterDashes;
  if (flags.has("b", "B", "orphan", "track", "detach")) return [];
  return operands[0] && looksLikePath(operands[0]) ? operands : operands.slice(1);
}

/** Taking one side of a conflict loses nothing, but in a whole folder it also overwrites the files that have none. */
const takesSide = (call: Call) => call.flags.has("ours", "theirs") && !hasOperand(call, /^(?:\.\/?|:\/|\*)$/);

/** Git cannot stash during a conflict, and a list of paths in a file is not on the line. */
const stashPaths = (call: Call, paths: readonly Word[]) =>
  call.flags.has("ours", "theirs", "pathspec-from-file")
    ? undefined
    : replaceSubcommand(call, `stash push -- ${sourceOf(paths)}`);

export const worktreeRules = family("git", () => {
  const { git, reset, checkout, restore, clean, rm, switch: gitSwitch } = gitCommands();
  return [
    rule({
      id: "git.reset-hard",
      on: reset,
      when: ({ flags }) => flags.has("hard", "merge"),
      verdict: "ask",
      reason: "Discards your uncommitted changes for good.",
      advice: "Stash them first, or use --keep, which stops rather than lose any.",
      suggest(call) {
        const movesBranch = call.operands.some(({ text }) => text !== "HEAD");
        return replaceSubcommand(call, movesBranch ? `reset --keep ${sourceOf(call.operands)}` : "stash");
      },
      matches: [
        "git reset --hard",
        "git -C app reset --har HEAD~1",
        "git reset --merge",
        "git reset origin/main --hard",
      ],
      ignores: ["git reset HEAD~1", "git reset --soft HEAD~1", "git reset --keep main", "git reset -- --hard"],
    }),
    rule({
      id: "git.checkout-paths",
      on: checkout,
      when: (call) =>
        !call.flags.has("patch") &&
        !takesSide(call) &&
        (checkedOutPaths(call).length > 0 || call.flags.has("pathspec-from-file")),
      verdict: "ask",
      reason: "Overwrites your edits to these files for good.",
      advice: "Stash them instead, and they can be brought back.",
      suggest: (call) => stashPaths(call, checkedOutPaths(call)),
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
        "git checkout -b fix/a.js main",
        "git checkout -p .",
        "git checkout --ours a.ts",
      ],
    }),
    rule({
      id: "git.switch-force",
      on: [checkout, gitSwitch],
      when: ({ flags }) => flags.has("force"),
      verdict: "ask",
      reason: "Discards your uncommitted changes while switching.",
      advice: "Without the option, git stops if anything would be lost.",
      suggest: (call) => (call.operands.length > 0 ? replaceFlag(call, "force", "") : replaceSubcommand(call, "stash")),
      matches: ["git checkout -f", "git switch --discard-changes main", "git checkout --force main"],
      ignores: ["git switch -c fix-f", "git switch --force-create topic"],
    }),
    rule({
      id: "git.restore",
      on: restore,
      when: (call) =>
        (call.operands.length > 0 || call.flags.has("pathspec-from-file")) &&
        (call.flags.has("worktree") || !call.flags.has("staged")) &&
        !call.flags.has("patch") &&
        !takesSide(call),
      verdict: "ask",
      reason: "Discards your edits to these files for good.",
      advice: "Stash them instead, or add --staged to only unstage.",
      suggest: (call) => stashPaths(call, call.operands),
      matches: ["git restore src/app.ts", "git restore -SW .", "git restore --source HEAD~2 docs"],
      ignores: ["git restore --staged .", "git restore docs -S", "git restore -p"],
    }),
    rule({
      id: "git.clean-force",
      on: clean,
      when: (call) =>
        (call.flags.has("force") || hasSetting(call, /^clean\.requireForce=/i)) &&
        !call.flags.has("dry-run", "interactive"),
      verdict: "ask",
      reason: "Deletes untracked files for good.",
      advice: "A dry run lists them.",
      suggest: (call) => withFlag(call, "--dry-run"),
      matches: ["git clean -fd my-notes", "git -C app clean --force", "git -c clean.requireForce=false clean -d"],
      ignores: ["git clean -fn", "git clean -i", "git clean -d"],
    }),
    rule({
      id: "git.rm-force",
      on: rm,
      when: ({ flags }) => flags.has("force") && !flags.has("cached", "dry-run"),
      verdict: "ask",
      reason: "Deletes files even if they hold uncommitted edits.",
      suggest: (call) => replaceFlag(call, "force", ""),
      matches: ["git rm -rf src"],
      ignores: ["git rm old.txt", "git rm -rf --cached ."],
    }),
    rule({
      id: "git.extras-discard",
      on: git.sub("clear|clear-soft|reset-file|obliterate|delete-branch|delete-tag"),
      verdict: "ask",
      reason: "Discards work or history, with no check by git.",
      matches: ["git obliterate secrets.txt", "git delete-branch topic"],
      ignores: ["git delete-merged-branches"],
    }),
    rule({
      id: "git.stash-drop",
      on: git.sub("stash drop|clear"),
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
      on: [git.sub("worktree remove", "f|force"), git.sub("submodule deinit|update", "f|force")],
      when: ({ flags }) => flags.has("force"),
      verdict: "ask",
      reason: "Discards uncommitted work in another checkout.",
      suggest: (call) => replaceFlag(call, "force", ""),
      matches: ["git worktree remove --force ../hotfix", "git submodule deinit -f vendor/lib"],
      ignores: ["git worktree remove ../hotfix", "git submodule update --init"],
    }),
    rule({
      id: "git.overwrite-from-index",
      on: [git.sub("read-tree", "n|dry-run"), git.sub("checkout-index", "f|force prefix=")],
      when: ({ flags }) =>
        (flags.has("force") || (flags.has("reset") && flags.has("u"))) && !flags.has("dry-run", "prefix"),
      verdict: "ask",
      reason: "Overwrites your edits with the index's content.",
      matches: ["git read-tree -u --reset HEAD", "git checkout-index -af"],
      ignores: ["git read-tree HEAD", "git checkout-index -af --prefix=out/"],
    }),
  ];
});
