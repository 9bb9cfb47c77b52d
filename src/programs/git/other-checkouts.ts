import { rule } from "../../model/rule.ts";
import { replaceFlag } from "../../model/suggest.ts";
import type { Work } from "../../model/work.ts";
import type { Call, Command } from "../../syntax/command.ts";
import { asCommand, asScript } from "../../syntax/shell/launch.ts";
import { NO_OPERAND, works } from "../everyday.ts";
import { inItsFolder, wordsBehind } from "./launches.ts";
import { only } from "./reading.ts";
import type { GitSubcommand } from "./subcommand.ts";
import { moving, overwriting } from "./work.ts";

function byWorktree({ flags, operands: [action, folder, place] }: Call): Work[] {
  if (action?.text === "add") return moving(flags.value("B"), place);
  return action?.text === "remove" && folder ? [{ of: "checkout", folder, onlyIgnored: !flags.has("force") }] : [];
}

function bySubmodule({ flags, operands: [action, ...folders] }: Call): Work[] {
  if (!flags.has("force")) return [];
  if (action?.text === "deinit") return folders.map((folder) => ({ of: "checkout", folder }));
  return action?.text === "update" ? [{ ...overwriting(folders, undefined), staged: true, submodules: true }] : [];
}

const discardsByForce = (on: Command) =>
  rule({
    id: "git.worktree-force",
    on,
    about: "discard",
    when: ({ flags }) => flags.has("force"),
    verdict: "ask",
    reason: "Discards uncommitted work in another checkout.",
    suggest: (call) => replaceFlag(call, "force", ""),
    suggestsSameJob: true,
    matches: ["git worktree remove --force ../hotfix", "git submodule deinit -f vendor/lib"],
    ignores: ["git worktree remove ../hotfix", "git submodule update --init"],
  });

export const OTHER_CHECKOUTS: GitSubcommand[] = [
  {
    names: "worktree",
    options: "f|force b= B= reason=",
    discards: byWorktree,
    onlyReads: only("list"),
    rules: (self) => [discardsByForce(self.sub("remove"))],
  },
  {
    names: "submodule",
    options: "f|force all",
    launches(call, known) {
      const words = wordsBehind("foreach", call);
      return (words.length > 1 ? asCommand : asScript)(words, inItsFolder(call, known));
    },
    discards: bySubmodule,
    onlyReads: only("", "status"),
    everyday: [works("* submodule update", "init recursive", NO_OPERAND)],
    rules: (self) => [discardsByForce(self.sub("deinit|update"))],
  },
];
