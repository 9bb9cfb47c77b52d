import { rule } from "../../model/rule.ts";
import { replaceFlag, replaceSubcommand, sourceOf } from "../../model/suggest.ts";
import type { Edits, Work } from "../../model/work.ts";
import type { Call } from "../../syntax/command.ts";
import { soleHole, type Word } from "../../syntax/shell/word.ts";
import { works } from "../everyday.ts";
import { hasOperand } from "../operands.ts";
import type { GitSubcommand } from "./subcommand.ts";
import { HEAD, hunksOf, isOtherCommit, moving, overwriting, rewriteFrom, withOptions } from "./work.ts";

const BRANCH_PREFIX =
  /^(?:origin|upstream|refs|tags|feat|feature|fix|bugfix|hotfix|release|chore|renovate|dependabot)\/|^v?\d+\.\d/;

/** Without `--`, only its spelling tells a path from a branch. The commands inside a word are no part of that. */
function looksLikePath({ marked, kind, holes }: Word): boolean {
  if (holes.some(({ source }) => / (?:--name-only|ls-files)\b/.test(source))) return true;
  if (kind === "glob") return true;
  if (/^(?:[.:/]|(?:src|lib)\/)|\/$|\/\.|\*|(?:^|\/)(?:Makefile|Dockerfile|Gemfile|LICENSE)$/.test(marked)) return true;
  const hasExtension = /\.(?!x$|rc\d|dev\d?$|beta|alpha)[a-z][a-z\d]{0,6}$/i.test(marked);
  return kind === "literal" && hasExtension && !BRANCH_PREFIX.test(marked);
}

const takesNoPaths = ({ flags }: Call) => flags.has("b", "B", "orphan", "track", "detach");

/** The paths whose edits a checkout would overwrite, as far as the line shows. */
export function checkedOutPaths(call: Call): readonly Word[] {
  const { operands, afterDashes } = call;
  if (afterDashes) return afterDashes;
  if (takesNoPaths(call)) return [];
  return operands[0] && looksLikePath(operands[0]) ? operands : operands.slice(1);
}

/** The commit that a checkout takes its paths from, if the line names one. */
const sourceOfPaths = (call: Call): Word | undefined =>
  call.operands.length > checkedOutPaths(call).length ? call.operands[0] : undefined;

function editsLostToCheckout(call: Call): Edits[] {
  const { flags, operands, afterDashes } = call;
  const [first, ...rest] = operands;
  if (flags.has("patch")) return [hunksOf(afterDashes ?? [])];
  const fromCommit = (source: Word | undefined, paths: readonly Word[]) =>
    paths.length > 0 || flags.has("force") ? [overwriting(paths, source ?? HEAD)] : [];
  const arePaths = afterDashes ? afterDashes.length === operands.length : flags.has("ours", "theirs");
  if (first && arePaths) return [overwriting(operands, undefined)];
  if (!first || afterDashes || takesNoPaths(call)) return fromCommit(first, afterDashes ?? []);
  // What `xargs` hands over is as often a list of files as a branch.
  const mayBePath = looksLikePath(first) || (soleHole(first)?.isItem && !flags.has("force"));
  if (first.kind !== "literal" || first.text === "-")
    return mayBePath ? [overwriting(operands, undefined)] : fromCommit(first, rest);
  return [
    { ...overwriting(operands, undefined), onlyIf: { name: first.text, isCommit: false } },
    ...fromCommit(first, rest).map((edits) => ({ ...edits, onlyIf: { name: first.text, isCommit: true } })),
  ];
}

/** Taking one side of a conflict loses nothing, but in a whole folder it also overwrites the files that have none. */
const takesSide = (call: Call) => call.flags.has("ours", "theirs") && !hasOperand(call, /^(?:\.\/?|:\/|\*)$/);

/** A stash does the same job, but not during a conflict, for paths listed in a file, or for another commit's files. */
const stashPaths = (call: Call, paths: readonly Word[], source: Word | undefined) =>
  call.flags.has("ours", "theirs", "pathspec-from-file") || isOtherCommit(source)
    ? undefined
    : replaceSubcommand(call, `stash push -- ${sourceOf(paths)}`);

const restoresFiles = ({ flags }: Call): boolean =>
  (flags.has("worktree") || !flags.has("staged")) && !flags.has("patch");

function byRestore(call: Call): Work[] {
  const { flags, operands } = call;
  const staged = flags.has("staged");
  if (flags.has("patch")) return staged ? [] : [hunksOf(operands)];
  const source = flags.value("source") ?? (staged ? HEAD : undefined);
  return restoresFiles(call) && operands.length > 0 ? [{ ...overwriting(operands, source), staged }] : [];
}

const SWITCHES_BY_FORCE = rule({
  id: "git.switch-force",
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
});

/** Any other operand may be a file, whose edits would be lost. */
const USUAL_BRANCH = /^(?:-|main|master|develop|(?:feat|feature|fix|bugfix|hotfix|chore)\/[\w-]+)$/;

export const CHECKOUT: GitSubcommand[] = [
  {
    names: "checkout",
    options: "f|force b= B= orphan= t|track=? p|patch ours theirs m|merge d|detach conflict= -l pathspec-from-file=",
    effects: (call, does) => rewriteFrom(sourceOfPaths(call), checkedOutPaths(call), does),
    discards: withOptions((call) => [...editsLostToCheckout(call), ...moving(call.flags.value("B"), call.operands[0])]),
    movesTree: true,
    printsNoSecrets: true,
    everyday: [works("* checkout", "b=", USUAL_BRANCH)],
    rules: () => [
      rule({
        id: "git.checkout-paths",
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
      SWITCHES_BY_FORCE,
    ],
  },
  {
    names: "switch",
    options: "f|force|discard-changes c|create= C|force-create= d|detach orphan= t|track=? m|merge conflict=",
    discards: withOptions(({ flags, operands: [place] }) => [
      ...(flags.has("force") ? [overwriting([], place ?? HEAD)] : []),
      ...moving(flags.value("C"), place),
    ]),
    movesTree: true,
    printsNoSecrets: true,
    everyday: [works("* switch", "c|create q|quiet")],
    rules: () => [SWITCHES_BY_FORCE],
  },
  {
    names: "restore",
    options: "S|staged W|worktree s|source= p|patch ours theirs m|merge pathspec-from-file= conflict=",
    effects: (call, does) => rewriteFrom(call.flags.value("source"), restoresFiles(call) ? call.operands : [], does),
    discards: withOptions(byRestore),
    everyday: [works("* restore --staged")],
    rules: () => [
      rule({
        id: "git.restore",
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
    ],
  },
];
