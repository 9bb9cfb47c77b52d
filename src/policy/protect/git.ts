import { matchesName } from "../../base/glob.ts";
import { from, isAtOrInside, resolvePath } from "../../base/paths.ts";
import { readIndex } from "../../facts/git/index-file.ts";
import { repositoryAround } from "../../facts/git/repository.ts";
import { inTime, type Probe } from "../../facts/probe.ts";
import type { FactFinding } from "../../facts/rules.ts";
import { gitCommands } from "../../programs/git/commands.ts";
import { checkedOutPaths } from "../../programs/git/worktree.ts";
import { type Call, readCall } from "../../syntax/command.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";
import { type Change, deleted, MOST_CHANGES, placed, written } from "./changes.ts";

// Git's work on files is no effect for the rules, as a commit can undo most of it. A protected path is not to change at all.

const folderOf = ({ globals, invocation }: Call) =>
  globals.values("C").reduce((folder, { marked }) => resolvePath(marked, folder), invocation.cwd);

/** Gives the tracked files that a pathspec names. To git, `*` matches across folders. */
function trackedFinder(probe: Probe, cwd: string | undefined): (pathspec: Word) => string[] {
  const folder = cwd && probe.realPath(cwd);
  const repository = folder && repositoryAround(probe, folder);
  if (!repository) return () => [];
  const { root } = repository;
  const files = readIndex(probe, repository, [""])?.entries.map(({ path }) => from(root, path)) ?? [];
  return ({ text }) => {
    const pattern = text.startsWith(":/") ? resolvePath(`./${text.slice(2)}`, root) : resolvePath(text, folder);
    if (!pattern) return [];
    const isPattern = /[*?]/.test(text);
    return files.filter((file) => (isPattern ? matchesName(`${pattern}/*`, `${file}/`) : isAtOrInside(file, pattern)));
  };
}

/** What `git rm`, `mv`, `clean`, `checkout` and `restore` do to the paths that they are given. */
export function namedByGit(invocation: Invocation, probe: Probe): Change[] {
  if (!invocation.args.some(({ text }) => /^(?:rm|mv|clean|checkout|restore)$/.test(text))) return [];
  const { git, rm, clean, checkout, restore } = gitCommands();
  const commands = [rm, git.sub("mv", "n|dry-run"), clean, checkout, restore];
  const [call] = commands.flatMap((command) => readCall(command, invocation) ?? []);
  if (!call || call.flags.has("dry-run", "cached")) return [];
  const { flags, operands } = call;
  const cwd = folderOf(call);
  function named(words: readonly Word[], takesAllTracked: boolean) {
    const trackedAt = takesAllTracked && words.length > 0 ? trackedFinder(probe, cwd) : undefined;
    return inTime(probe, words.slice(0, MOST_CHANGES + 1), (word) => ({
      invocation,
      target: placed(word, cwd),
      tracked: trackedAt?.(word),
    }));
  }
  // From the index or HEAD only edited files change, and the look-ups find those.
  const overwrite = (words: readonly Word[], source = "HEAD") => named(words, source !== "HEAD").map(written);

  switch (call.subcommand[0]?.text) {
    case "rm":
      return named(operands, true).map((each) => deleted(each, flags.has("r")));
    case "clean":
      return flags.has("force") ? named(operands, false).map((each) => deleted(each, false)) : [];
    case "mv": {
      const destination = placed(operands.at(-1) ?? literal(""), cwd);
      return named(operands.slice(0, -1), false).map((each) => ({ ...each, kind: "move", destination }));
    }
    case "checkout": {
      const paths = checkedOutPaths(call);
      return overwrite(paths, operands.length > paths.length ? operands[0]?.text : undefined);
    }
    default:
      return flags.has("staged") && !flags.has("worktree") ? [] : overwrite(operands, flags.value("source")?.text);
  }
}

/** What a look-up found that git discards, whether or not the line names it. */
export function discardedByGit({ rule, invocation, lost: known }: FactFinding): Change[] {
  if (!known || !invocation) return [];
  const change = { invocation, known, target: placed(literal(""), undefined) };
  return [rule === "git.clean-force" ? deleted(change, false) : written(change)];
}
