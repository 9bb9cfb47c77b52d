import { type Call, command } from "../../syntax/command.ts";
import { GIT_OPTIONS } from "./launches.ts";

/** The git subcommands that can lose work. Harmless options are listed where an abbreviation could mean them. */
export function gitCommands() {
  const git = command("git", `${GIT_OPTIONS} h|help`, { abbreviations: true });
  return {
    git,
    reset: git.sub("reset", "hard merge mixed soft keep q|quiet p|patch"),
    checkout: git.sub(
      "checkout",
      "f|force b= B= orphan= t|track=? p|patch ours theirs m|merge d|detach conflict= pathspec-from-file=",
    ),
    restore: git.sub("restore", "S|staged W|worktree s|source= p|patch ours theirs pathspec-from-file="),
    switch: git.sub("switch", "f|force|discard-changes c|create= C|force-create= d|detach orphan="),
    clean: git.sub("clean", "f|force n|dry-run i|interactive e|exclude= d x X q|quiet"),
    rm: git.sub("rm", "f|force n|dry-run cached r"),
    branch: git.sub("branch", "d|delete D f|force r|remotes format= m|move M c|copy C"),
    tag: git.sub("tag", "d|delete f|force m|message= F|file= u|local-user= format="),
    fetch: git.sub("fetch|pull", "f|force p|prune dry-run depth= j|jobs= o|server-option="),
    push: git.sub(
      "push|send-pack",
      `f|force force-with-lease=? force-if-includes follow-tags n|dry-run d|delete mirror prune porcelain progress all
      o|push-option= repo= receive-pack|exec= u|set-upstream tags`,
    ),
  };
}

/** Whether a setting like this is given with `-c`. */
export const hasSetting = ({ globals }: Call, setting: RegExp): boolean =>
  globals.values("c").some(({ text }) => setting.test(text));
