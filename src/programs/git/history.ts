import { type CommandRule, rule } from "../../model/rule.ts";
import { replaceFlag, replaceSubcommand, sourceOf, withFlag } from "../../model/suggest.ts";
import type { Command } from "../../syntax/command.ts";
import { hasSetting, subcommand } from "./commands.ts";
import { forcesDeletion } from "./discards.ts";
import { overwrittenBranches } from "./refspecs.ts";

export const historyRules = (): CommandRule[] => [
  rule({
    id: "git.branch-force-delete",
    on: subcommand("branch"),
    about: "discard",
    when: forcesDeletion,
    verdict: "ask",
    reason: "Deletes a branch even if it is not merged.",
    advice: "-d stops if commits would be lost.",
    suggest: (call) => replaceSubcommand(call, `branch -d ${sourceOf(call.operands)}`),
    suggestsSameJob: true,
    matches: ["git branch -D topic", "git branch --delete --force topic", "git branch -df topic"],
    ignores: ["git branch -d topic", "git branch -M main", "git branch -Dr origin/gone"],
  }),
  rule({
    id: "git.tag-delete",
    on: subcommand("tag"),
    about: "discard",
    when: ({ flags }) => flags.has("delete"),
    verdict: "ask",
    reason: "Deletes a tag, which no reflog brings back.",
    matches: ["git tag -d v1.0", "git tag --delete v1.0"],
    ignores: ["git tag v1.0", "git tag -a v1.0 -m -d"],
  }),
  rule({
    id: "git.ref-delete",
    on: subcommand("update-ref"),
    about: "discard",
    when: ({ flags, invocation: { stdin } }) =>
      flags.has("d") || (stdin?.text === undefined ? stdin?.producer === "git" : /^delete /m.test(stdin.text)),
    verdict: "ask",
    reason: "Deletes a ref and its reflog, with no merge check.",
    matches: [
      "git update-ref -d refs/heads/topic",
      "git for-each-ref --format='delete %(refname)' | git update-ref --stdin",
    ],
    ignores: ["git update-ref refs/heads/topic HEAD"],
  }),
  rule({
    id: "git.fetch-force",
    on: subcommand("fetch|pull"),
    // For one branch, a look-up tells whether it has commits of its own.
    when: (call) => overwrittenBranches(call).some((name) => name.includes("*")),
    verdict: "ask",
    reason: "Overwrites local branches, with their unpushed commits.",
    advice: "Without force, git stops if commits would be lost.",
    matches: ["git fetch origin '+refs/heads/*:refs/heads/*'", "git fetch --prune origin 'refs/heads/*:refs/heads/*'"],
    ignores: [
      "git fetch origin +main:main",
      "git fetch -f git@example.com:a/b.git main",
      "git fetch origin +pull/12/head:pr-12",
      "git fetch origin +main:refs/remotes/origin/main",
    ],
  }),
  rule({
    id: "git.annex-drop",
    on: subcommand("annex drop|dropunused|dropkey"),
    when: ({ flags }) => flags.has("force"),
    verdict: "ask",
    reason: "Deletes large files that may have no other copy.",
    suggest: (call) => replaceFlag(call, "force", ""),
    suggestsSameJob: true,
    matches: ["git annex drop --force big.iso"],
    ignores: ["git annex drop big.iso"],
  }),
  rule({
    id: "git.reflog-expire",
    on: subcommand("reflog expire|delete|drop"),
    when: ({ flags }) => !flags.has("dry-run"),
    verdict: "ask",
    reason: "Erases the record that lost commits are found by.",
    suggest: (call) => withFlag(call, "--dry-run"),
    matches: ["git reflog expire --expire=now --all", "git reflog delete 'HEAD@{1}'"],
    ignores: ["git reflog", "git reflog expire -n --all"],
  }),
  rule({
    id: "git.prune-now",
    on: [subcommand("gc"), subcommand("prune")],
    when: (call) =>
      call.subcommand[0]?.text === "prune"
        ? !call.flags.has("dry-run")
        : ["now", "all"].includes(call.flags.value("prune")?.text ?? "") ||
          hasSetting(call, /^gc\.\w+Expire\w*=(?:now|all|0)$/i),
    verdict: "ask",
    reason: "Deletes unreachable commits beyond recovery.",
    matches: ["git gc --prune=now --aggressive", "git prune"],
    ignores: ["git gc", "git gc --aggressive", "git prune -n", "git remote prune origin"],
  }),
  rewritesHistory([subcommand("filter-branch|filter-repo"), subcommand("lfs migrate import|export")]),
];

export const rewritesHistory = (on?: readonly Command[]) =>
  rule({
    id: "git.rewrite-history",
    on,
    when: ({ flags }) => !flags.has("dry-run", "analyze", "version", "no-rewrite", "h"),
    verdict: "ask",
    reason: "Rewrites every commit in the repository's history.",
    advice: "Work on a fresh clone.",
    matches: [
      "git filter-branch --tree-filter 'rm a' HEAD",
      "git filter-repo --path a --invert-paths",
      "bfg --delete-files a",
    ],
    ignores: ["git filter-repo --analyze", "git rebase -i HEAD~3", "git commit --amend"],
  });
