import { cutAfter, cutToFit } from "../base/text.ts";
import type { Finding } from "../model/finding.ts";
import { shownName } from "../model/known-paths.ts";
import { withoutPlaceholders } from "../syntax/shell/holes.ts";

const MOST_OTHERS_SHOWN = 2;
const LONGEST_DETAIL = 400;
const [MOST_TARGETS_SHOWN, LONGEST_TARGET] = [6, 120];

const knownTarget = ({ effect }: Finding) =>
  effect && "target" in effect && effect.target.path ? effect.target : undefined;

/** A finding's text, with no word on a target of which the line shows nothing. */
const worded = (text: string, { invocation }: Finding) =>
  withoutPlaceholders(text, invocation?.args ?? []).replace(/ ?Target: \*\/?\.(?= |$)/, "");

/** Whoever approves a line must know all that it takes, and not only what the leading finding names. */
function listTargets(objections: readonly Finding[], all: readonly Finding[]): string | undefined {
  const namesIn = (findings: readonly Finding[]) => findings.flatMap((each) => knownTarget(each) ?? []).map(shownName);
  const deletions = all.filter(({ effect }) => effect?.kind === "delete");
  const flagged = namesIn(objections);
  const names = [...new Set([...flagged, ...namesIn(deletions)])];
  if (flagged.length === 0 || (names.length === 1 && objections[0] && knownTarget(objections[0]))) return undefined;
  const shown = names.slice(0, MOST_TARGETS_SHOWN).map((name) => cutToFit(name, LONGEST_TARGET));
  const more = names.length > shown.length ? ` and ${names.length - shown.length} more` : "";
  return `${names.length === 1 ? "Target" : "All targets"}: ${shown.join(", ")}${more}.`;
}

/** A detail may end in a quoted command, which the advice must not seem to be part of. */
function inFull({ reason, detail = "", advice, rule }: Finding): string {
  const said = `${reason} ${cutAfter(detail, LONGEST_DETAIL)}`.trimEnd();
  const gap = detail === "" || detail.endsWith(".") ? " " : "\n";
  return `${advice ? said + gap + advice : said} [${rule}]`;
}

/** The first objection in full, then a line for each other rule. `all` also has the findings that object to nothing. */
export function messageFor(objections: readonly [Finding, ...Finding[]], all: readonly Finding[]): string {
  const [first] = objections;
  const { rule } = first;
  // The objections of one rule stand together.
  const others = objections.filter((other, at) => other.rule !== rule && other.rule !== objections[at - 1]?.rule);
  const unshown = others.slice(MOST_OTHERS_SHOWN).map((other) => `[${other.rule}]`);
  return [
    worded(inFull(first), first),
    ...others.slice(0, MOST_OTHERS_SHOWN).map((other) => `Also: ${worded(other.reason, other)} [${other.rule}]`),
    unshown.length > 0 && cutAfter(`Also: ${unshown.join(" ")}`, LONGEST_DETAIL),
    listTargets(objections, all),
  ]
    .filter(Boolean)
    .join("\n");
}
