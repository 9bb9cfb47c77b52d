import { words } from "../../base/names.ts";
import { rule } from "../../model/rule.ts";
import { replaceSubcommand, sourceOf, withFlag } from "../../model/suggest.ts";
import type { Work } from "../../model/work.ts";
import type { Call } from "../../syntax/command.ts";
import { literal } from "../../syntax/shell/word.ts";
import { ANY_OPERAND, works } from "../everyday.ts";
import { hasSetting } from "./commands.ts";
import { startsValuesOf } from "./launches.ts";
import { lister, WRITES_OR_RUNS } from "./reading.ts";
import type { GitSubcommand } from "./subcommand.ts";
import { HEAD, moving, overwriting } from "./work.ts";

const LISTING = "l|list contains= no-contains= merged= no-merged= points-at= sort= format= color=? no-color column=?";

const LISTS = words("list contains no-contains merged no-merged points-at sort format color no-color column");

const forcesDeletion = ({ flags }: Call): boolean =>
  (flags.has("D") || (flags.has("delete") && flags.has("force"))) && !flags.has("remotes");

function byBranch(call: Call): Work[] {
  const { flags, operands } = call;
  if (forcesDeletion(call)) return operands.length > 0 ? [{ of: "branches", names: operands }] : [];
  if (!flags.has("M", "C", "force") || flags.has("delete", "D")) return [];
  const [name, place] = flags.has("M", "C", "move", "copy") ? operands.toReversed() : operands;
  return moving(name, place);
}

function byUpdateRef({ flags, operands: [ref, place] }: Call): Work[] {
  const name = ref?.kind === "literal" && /^refs\/heads\/(.+)/.exec(ref.text)?.[1];
  if (!name) return [];
  return flags.has("delete") ? [{ of: "branches", names: [literal(name)] }] : moving(place && literal(name), place);
}

/** Giving up a merge or its kin also gives up the conflicts that were resolved by hand. */
const byGivingUp =
  (takesUnstaged: boolean) =>
  ({ flags }: Call): Work[] =>
    flags.has("abort", "skip") ? [{ ...overwriting([], HEAD), unstaged: takesUnstaged, givesUp: true }] : [];

const PICKS = {
  options: "abort skip m|mainline= X|strategy-option= strategy=",
  discards: byGivingUp(false),
  movesTree: true,
} as const;

/** Subcommands that make commits, or move and delete what holds them. */
export const HISTORY: GitSubcommand[] = [
  {
    names: "commit",
    options: `a|all i|include n|no-verify m|message= F|file= C|reuse-message= c|reedit-message= author= date= fixup= squash=
    S|gpg-sign=? u|untracked-files=? dry-run short porcelain p|patch interactive amend pathspec-from-file=`,
    everyday: [
      works(
        "* commit",
        "m|message= F|file= a|all s|signoff S q|quiet v|verbose amend no-edit allow-empty fixup=",
        ANY_OPERAND,
      ),
    ],
  },
  { names: "init", everyday: [works("* init", "q|quiet")] },
  { names: "revert", ...PICKS },
  { names: "cherry-pick", ...PICKS, everyday: [works("* cherry-pick", "no-edit continue")] },
  { names: "am", ...PICKS, options: "abort skip" },
  {
    names: "merge",
    options: "abort squash no-commit m|message= s|strategy= X|strategy-option=",
    discards: byGivingUp(false),
    movesTree: true,
    everyday: [works("* merge", "ff-only no-ff no-edit continue q|quiet")],
  },
  {
    names: "rebase",
    options: "abort skip x|exec= onto= s|strategy= X|strategy-option=",
    launches: startsValuesOf("exec"),
    discards: byGivingUp(true),
    movesTree: true,
    everyday: [works("* rebase", "i|interactive continue autosquash", /^\w[\w./~^-]*$/)],
  },
  {
    names: "branch",
    options: `${LISTING} d|delete D f|force r|remotes a|all v|verbose show-current m|move M c|copy C u|set-upstream-to= t|track=? -i`,
    discards: byBranch,
    onlyReads: lister([...LISTS, "all", "remotes", "verbose", "show-current"]),
    printsNoSecrets: true,
    everyday: [works("* branch", "c d q|quiet")],
    rules: () => [
      rule({
        id: "git.branch-force-delete",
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
    ],
  },
  {
    names: "tag",
    options: `${LISTING} n=? d|delete f|force m|message= F|file= u|local-user= -aesv`,
    discards: ({ flags, operands }) => (flags.has("delete") ? [{ of: "tags", names: operands }] : []),
    onlyReads: lister([...LISTS, "n"]),
    everyday: [works("* tag", "a m|message=")],
    rules: () => [
      rule({
        id: "git.tag-delete",
        about: "discard",
        when: ({ flags }) => flags.has("delete"),
        verdict: "ask",
        reason: "Deletes a tag, which no reflog brings back.",
        matches: ["git tag -d v1.0", "git tag --delete v1.0"],
        ignores: ["git tag v1.0", "git tag -a v1.0 -m -d"],
      }),
    ],
  },
  {
    names: "update-ref",
    options: "d|delete m= stdin",
    discards: byUpdateRef,
    rules: () => [
      rule({
        id: "git.ref-delete",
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
    ],
  },
  {
    names: "reflog",
    options: "n|dry-run",
    onlyReads: {
      unlessOption: WRITES_OR_RUNS,
      unless: ({ operands }) => operands.find(({ text }) => ["expire", "delete", "drop", "write"].includes(text))?.text,
    },
    printsNoSecrets: true,
    rules: (self) => [
      rule({
        id: "git.reflog-expire",
        on: self.sub("expire|delete|drop"),
        when: ({ flags }) => !flags.has("dry-run"),
        verdict: "ask",
        reason: "Erases the record that lost commits are found by.",
        suggest: (call) => withFlag(call, "--dry-run"),
        matches: ["git reflog expire --expire=now --all", "git reflog delete 'HEAD@{1}'"],
        ignores: ["git reflog", "git reflog expire -n --all"],
      }),
    ],
  },
  {
    names: "gc prune",
    options: "prune=? n|dry-run expire=",
    rules: () => [
      rule({
        id: "git.prune-now",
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
    ],
  },
];
