import { readIndex } from "../../facts/git/index-file.ts";
import { repositoryAround } from "../../facts/git/repository.ts";
import { from, isAtOrInside } from "../../facts/paths.ts";
import type { Probe } from "../../facts/probe.ts";
import type { FactFinding } from "../../facts/rules.ts";
import { gitCommands } from "../../rules/git/commands.ts";
import { checkedOutPaths } from "../../rules/git/worktree.ts";
import { type Call, readCall } from "../../shell/command.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { resolvePath } from "../../shell/paths.ts";
import { literal, type Word } from "../../shell/word.ts";
import { matchesName } from "../wildcard.ts";
import type { Change } from "./changes.ts";
import { placed } from "./tools.ts";

// Git's work on files is no effect for the rules, as a commit can undo most of it. A protected path is not to change at all.

const folderOf = ({ globals, invocation }: Call) =>
  globals.values("C").reduce((folder, { marked }) => resolvePath(marked, folder), invocation.cwd);

/** The tracked files that a pathspec names. To git, `*` matches across folders. */
function trackedAt(probe: Probe, cwd: string | undefined, { text }: Word): string[] {
  const folder = cwd && probe.realPath(cwd);
  const repository = folder && repositoryAround(probe, folder);
  if (!repository) return [];
  const pattern = text.startsWith(":/")
    ? resolvePath(`./${text.slice(2)}`, repository.root)
    : resolvePath(text, folder);
  if (!pattern) return [];
  const files = readIndex(probe, repository, [""])?.entries.map(({ path }) => from(repository.root, path)) ?? [];
  const isPattern = /[*?]/.test(text);
  return files.filter((file) => (isPattern ? matchesName(`${pattern}/*`, `${file}/`) : isAtOrInside(file, pattern)));
}

/** What `git rm`, `mv`, `clean`, `checkout` and `restore` do to the paths that they are given. */
export function namedByGit(invocation: Invocation, probe: Probe): Change[] {
  const { git, rm, clean, checkout, restore } = gitCommands();
  const commands = [rm, git.sub("mv", "n|dry-run"), clean, checkout, restore];
  const [call] = commands.flatMap((command) => readCall(command, invocation) ?? []);
  if (!call || call.flags.has("dry-run", "cached")) return [];
  const { flags, operands } = call;
  const cwd = folderOf(call);
  const change = (word: Word, takesAllTracked: boolean) => ({
    invocation,
    target: placed(word, cwd),
    tracked: takesAllTracked ? trackedAt(probe, cwd, word) : undefined,
  });
  // From the index or HEAD only edited files change, and the look-ups find those.
  const overwrite = (words: readonly Word[], source = "HEAD"): Change[] =>
    words.map((word) => ({ ...change(word, source !== "HEAD"), kind: "write", mode: "replace", redirected: false }));
  const remove = (takesAll: boolean, recursive: boolean): Change[] =>
    operands.map((word) => ({ ...change(word, takesAll), kind: "delete", extent: "named", recursive }));

  switch (call.subcommand[0]?.text) {
    case "rm":
      return remove(true, flags.has("r"));
    case "clean":
      return flags.has("force") ? remove(false, false) : [];
    case "mv": {
      const destination = placed(operands.at(-1) ?? literal(""), cwd);
      return operands.slice(0, -1).map((word) => ({ ...change(word, false), kind: "move", destination }));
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
  return [
    rule === "git.clean-force"
      ? { ...change, kind: "delete", extent: "named", recursive: false }
      : { ...change, kind: "write", mode: "replace", redirected: false },
  ];
}
