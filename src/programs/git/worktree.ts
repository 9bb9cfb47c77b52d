import type { Collector } from "../../model/collector.ts";
import { rule } from "../../model/rule.ts";
import { replaceFlag, replaceSubcommand, sourceOf, withFlag } from "../../model/suggest.ts";
import type { Work } from "../../model/work.ts";
import type { Call } from "../../syntax/command.ts";
import { literal } from "../../syntax/shell/word.ts";
import { ANY_OPERAND, works } from "../everyday.ts";
import { isOn } from "./meanings.ts";
import { only, printsNoPatch } from "./reading.ts";
import type { GitSubcommand } from "./subcommand.ts";
import { changeTracked, HEAD, overwriting, placed, withOptions } from "./work.ts";

const overwritesAll = ({ flags }: Call) => flags.has("hard", "merge");

function byReset(call: Call): Work[] {
  if (!overwritesAll(call)) return [];
  const [place = HEAD] = call.operands;
  const edits = { ...overwriting([], place), unstaged: call.flags.has("hard") };
  return place.text === "HEAD" ? [edits] : [edits, { of: "branches", names: [], place }];
}

const cleans = ({ flags }: Call): boolean => flags.has("force") && !flags.has("dry-run", "interactive");

function byClean(call: Call): Work[] {
  if (!cleans(call)) return [];
  // A second -f lets it into nested repositories.
  const reach = call.flags.all.filter(({ names }) => ["d", "x", "X", "force"].some((name) => names.includes(name)));
  const options = [
    ...reach.map(({ names }) => literal(`-${names[0]}`)),
    ...call.flags.values("exclude").flatMap((pattern) => [literal("-e"), pattern]),
  ];
  return [{ of: "untracked", options, pathspecs: call.operands }];
}

const argumentsOf = ({ invocation: { args }, subcommand: [name] }: Call) =>
  args.slice(name ? args.indexOf(name) + 1 : 0).map(({ marked }) => marked);

const removesByForce = ({ flags }: Call) => flags.has("force") && !flags.has("cached", "dry-run");

function move({ flags, operands }: Call, does: Collector): void {
  const destination = operands.at(-1);
  if (!destination || flags.has("dry-run")) return;
  for (const word of operands.slice(0, -1)) {
    const [source, target] = [placed(word, does), placed(destination, does)];
    does.move(source, target);
    if (flags.has("force")) does.write(target, "replace", { transfer: { how: "move", sources: [source] } });
  }
}

function byStash({ operands: [action, which = literal("0")] }: Call): Work[] {
  if (action?.text === "clear") return [{ of: "stashes", which: "all" }];
  return action?.text === "drop" ? [{ of: "stashes", which }] : [];
}

/** `git diff | git apply -R`. Which files that takes is up to the command before it. */
const byApply = ({ flags, invocation: { stdin } }: Call): Work[] =>
  flags.has("reverse") && !flags.has("check", "cached", "stat", "numstat") && stdin?.producer === "git"
    ? [{ ...overwriting([], undefined), isReversed: true }]
    : [];

const OVERWRITES_FROM_INDEX = rule({
  id: "git.overwrite-from-index",
  about: "discard",
  when: ({ flags }) =>
    (flags.has("force") || (flags.has("reset") && flags.has("u"))) && !flags.has("dry-run", "prefix"),
  verdict: "ask",
  reason: "Overwrites your edits with the index's content.",
  matches: ["git read-tree -u --reset HEAD", "git checkout-index -af"],
  ignores: ["git read-tree HEAD", "git checkout-index -af --prefix=out/"],
});

/** Subcommands that change the working files or the index. */
export const WORKTREE: GitSubcommand[] = [
  {
    names: "add",
    options: "A|all u|update f|force n|dry-run p|patch i|interactive e|edit N|intent-to-add pathspec-from-file=",
    isComplete: true,
    everyday: [works("* add", "A|all u|update p|patch v|verbose N", ANY_OPERAND)],
  },
  {
    names: "reset",
    options: "hard merge mixed soft keep q|quiet p|patch pathspec-from-file= recurse-submodules=?",
    discards: withOptions(byReset),
    everyday: [works("* reset", "soft", /^HEAD[~^]?\d*$/)],
    rules: () => [
      rule({
        id: "git.reset-hard",
        about: "discard",
        when: overwritesAll,
        verdict: "ask",
        reason: "Discards your uncommitted changes for good.",
        advice: "Stash them first, or use --keep, which stops rather than lose any.",
        suggest(call) {
          const movesBranch = call.operands.some(({ text }) => text !== "HEAD");
          return replaceSubcommand(call, movesBranch ? `reset --keep ${sourceOf(call.operands)}` : "stash");
        },
        suggestsSameJob: true,
        matches: [
          "git reset --hard",
          "git -C app reset --har HEAD~1",
          "git reset --merge",
          "git reset origin/main --hard",
        ],
        ignores: ["git reset HEAD~1", "git reset --soft HEAD~1", "git reset --keep main", "git reset -- --hard"],
      }),
    ],
  },
  {
    names: "clean",
    options: "f|force n|dry-run i|interactive e|exclude= d x X q|quiet",
    effects: (call, does) => changeTracked(cleans(call) ? call.operands : [], "delete", false, does),
    discards: byClean,
    means: (call, { last }) =>
      call.flags.has("force") || isOn(last("clean.requireforce") ?? "true")
        ? undefined
        : ["--force", ...argumentsOf(call)],
    rules: () => [
      rule({
        id: "git.clean-force",
        about: "discard",
        when: cleans,
        verdict: "ask",
        reason: "Deletes untracked files for good.",
        advice: "A dry run lists what would go.",
        suggest: (call) => withFlag(call, "--dry-run"),
        matches: ["git clean -fd my-notes", "git -C app clean --force", "git -c clean.requireForce=false clean -d"],
        ignores: ["git clean -fn", "git clean -i", "git clean -d"],
      }),
    ],
  },
  {
    names: "rm",
    options: "f|force n|dry-run cached r ignore-unmatch pathspec-from-file=",
    effects: ({ flags, operands }, does) =>
      changeTracked(flags.has("dry-run", "cached") ? [] : operands, "delete", true, does),
    discards: withOptions((call) =>
      removesByForce(call) && call.operands.length > 0
        ? [{ ...overwriting(call.operands, undefined), staged: true, submodules: true }]
        : [],
    ),
    rules: () => [
      rule({
        id: "git.rm-force",
        about: "discard",
        when: removesByForce,
        verdict: "ask",
        reason: "Deletes files even if they hold uncommitted edits.",
        suggest: (call) => replaceFlag(call, "force", ""),
        suggestsSameJob: true,
        matches: ["git rm -rf src"],
        ignores: ["git rm old.txt", "git rm -rf --cached ."],
      }),
    ],
  },
  { names: "mv", options: "f|force n|dry-run", effects: move, everyday: [works("* mv")] },
  {
    names: "stash",
    options: "m|message= u|include-untracked a|all S|staged p|patch k|keep-index pathspec-from-file=",
    discards: byStash,
    onlyReads: only("list", "show"),
    everyday: [
      works("* stash", "u|include-untracked m|message=", /^(?:push|pop|apply)$/),
      { commands: "* stash list", printsNoSecrets: printsNoPatch },
    ],
    rules: (self) => [
      rule({
        id: "git.stash-drop",
        on: self.sub("drop|clear"),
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
    ],
  },
  { names: "apply", options: "R|reverse check cached index stat numstat", discards: byApply, movesTree: true },
  {
    names: "read-tree",
    options: "n|dry-run reset u",
    discards: withOptions(({ flags, operands: [source = HEAD] }) =>
      flags.has("reset") && flags.has("u") && !flags.has("dry-run") ? [overwriting([], source)] : [],
    ),
    rules: () => [OVERWRITES_FROM_INDEX],
  },
  {
    names: "checkout-index",
    options: "f|force a|all prefix=",
    discards: ({ flags, operands }) =>
      flags.has("force") && !flags.has("prefix", "stdin") ? [overwriting(operands, undefined)] : [],
    rules: () => [OVERWRITES_FROM_INDEX],
  },
];
