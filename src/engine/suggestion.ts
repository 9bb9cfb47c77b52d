import type { Analysis } from "../model/analysis.ts";
import type { Effect } from "../model/effect.ts";
import type { Finding } from "../model/finding.ts";
import { onlyReads } from "../programs/look-up.ts";
import { type Invocation, startersOf } from "../syntax/shell/invocation.ts";
import { outcomeBefore } from "../syntax/shell/order.ts";
import { textsOf } from "../syntax/shell/word.ts";
import { analyse } from "./analyse.ts";

// A rule swaps one command for a safer one, but the rest of the line was written for the old one. If a backup becomes a
// dry run, the `rm -rf data` behind it deletes the only copy. So each suggestion is checked as a whole line.

function isLoss(effect: Effect): boolean {
  if (effect.kind === "write") return effect.mode !== "append" && effect.target.zone !== "sink";
  if (effect.kind === "discard") return effect.works.some((work) => !("onlyIf" in work));
  return ["delete", "move", "unpack", "tracked", "data"].includes(effect.kind);
}

const pathsLost = ({ effects }: Analysis) =>
  effects.filter(isLoss).flatMap((effect) => ("target" in effect && effect.target.path) || []);

/** `sort a > a.new && mv a.new a` is no help to someone who has an `a.new`. */
function takesOtherFile(suggested: Analysis, original: Analysis): boolean {
  const taken = new Set(pathsLost(original));
  return pathsLost(suggested).some((path) => !taken.has(path) && original.disk?.kindOf(path) === "file");
}

const outermost = (invocation: Invocation): Invocation => startersOf(invocation).at(-1) ?? invocation;

/** The suggestion up to the end of the command that it changes. */
function cutShort(suggestion: string, line: string, command: Invocation): string {
  const rest = line.slice(command.span?.end ?? line.length);
  return suggestion.endsWith(rest) ? suggestion.slice(0, suggestion.length - rest.length) : suggestion;
}

const spelled = ({ program, args, redirects }: Invocation) =>
  JSON.stringify([program, textsOf(args), redirects.map(({ mode, target }) => mode + target.text)]);

/** Of a suggestion's commands, the last one that is new, and those of the original that still lose something. */
function compare(suggested: Analysis, original: Analysis) {
  const typed = original.invocations.map(spelled);
  const kept = suggested.invocations.filter((each) => {
    const place = typed.indexOf(spelled(each));
    return place >= 0 && typed.splice(place, 1);
  });
  const changed = suggested.invocations.findLast((each) => !kept.includes(each));
  const losers = suggested.effects.filter(isLoss).map(({ invocation }) => invocation);
  return { changed, remaining: losers.filter((each) => kept.includes(each)) };
}

/** It does the original's job, but may refuse to. Whatever is lost behind it must then not run. */
function isSafeSubstitute(suggested: Analysis, original: Analysis): boolean {
  const { changed, remaining } = compare(suggested, original);
  if (!changed) return true;
  const behind = suggested.invocations.slice(suggested.invocations.indexOf(changed) + 1);
  return remaining.every((each) => !behind.includes(each) || outcomeBefore(changed, each) === "succeeded");
}

/** It leaves the job undone, so the line must not have begun it: `stop && rsync --dry-run` would never start again. */
function isSafePreview(suggested: Analysis, original: Analysis): boolean {
  const { changed, remaining } = compare(suggested, original);
  if (!changed) return true;
  const before = suggested.invocations.filter(
    (each) => outermost(each) !== outermost(changed) && each.program !== changed.stdin?.producer,
  );
  const dropsNothing = suggested.invocations.length >= original.invocations.length;
  // Whoever writes `git clean -n && git clean -f` has their preview.
  const isRepeat = before.some(
    ({ program, args }) => program === changed.program && args[0]?.text === changed.args[0]?.text,
  );
  return remaining.length === 0 && !isRepeat && (dropsNothing || before.every(onlyReads));
}

/** The first of the findings' suggestions that loses no more than the line, and that `risksOf` has nothing against. */
export function pickSuggestion(
  analysis: Analysis,
  findings: readonly Finding[],
  risksOf: (suggested: Analysis) => readonly Finding[],
): string | undefined {
  const { suggestion, invocation, suggestsSameJob } = findings.find((finding) => finding.suggestion) ?? {};
  if (!suggestion) return undefined;
  const command = invocation && outermost(invocation);
  const isAlone = findings.every((other) => !other.invocation || outermost(other.invocation) === command);
  if (suggestsSameJob && !isAlone) return undefined;

  const passing = (line: string, isSafe: typeof isSafePreview) => {
    const suggested = analyse(line, analysis);
    const parses = suggested.errors.every((error) => analysis.errors.includes(error));
    const isAllowed = risksOf(suggested).every(({ verdict }) => verdict === "allow");
    const losesNoMore = !takesOtherFile(suggested, analysis) && isSafe(suggested, analysis);
    return parses && isAllowed && losesNoMore ? line : undefined;
  };
  const whole = suggestsSameJob ? passing(suggestion, isSafeSubstitute) : undefined;
  return whole ?? passing(command ? cutShort(suggestion, analysis.line, command) : suggestion, isSafePreview);
}
