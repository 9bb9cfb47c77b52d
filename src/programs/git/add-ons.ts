import { rule } from "../../model/rule.ts";
import { replaceFlag } from "../../model/suggest.ts";
import type { Command } from "../../syntax/command.ts";
import type { GitSubcommand } from "./subcommand.ts";

export const rewritesHistory = (on?: Command) =>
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

export const ADD_ONS: GitSubcommand[] = [
  { names: "filter-branch filter-repo", isAddOn: true, rules: () => [rewritesHistory()] },
  { names: "lfs", isAddOn: true, rules: (self) => [rewritesHistory(self.sub("migrate import|export"))] },
  {
    names: "annex",
    options: "f|force",
    isAddOn: true,
    rules: (self) => [
      rule({
        id: "git.annex-drop",
        on: self.sub("drop|dropunused|dropkey"),
        when: ({ flags }) => flags.has("force"),
        verdict: "ask",
        reason: "Deletes large files that may have no other copy.",
        suggest: (call) => replaceFlag(call, "force", ""),
        suggestsSameJob: true,
        matches: ["git annex drop --force big.iso"],
        ignores: ["git annex drop big.iso"],
      }),
    ],
  },
  {
    names: "clear clear-soft reset-file obliterate delete-branch delete-tag undo sync",
    isAddOn: true,
    rules: () => [
      rule({
        id: "git.extras-discard",
        when({ subcommand: [name], flags }) {
          if (name?.text === "undo") return flags.has("hard");
          return name?.text !== "sync" || flags.has("f", "force");
        },
        verdict: "ask",
        reason: "Discards work or history, with no check by git.",
        matches: ["git obliterate secrets.txt", "git delete-branch topic", "git undo --hard", "git sync -f"],
        ignores: ["git delete-merged-branches", "git undo", "git sync"],
      }),
    ],
  },
];
