import type { Finding } from "../../model/finding.ts";
import { shownName } from "../../model/known-paths.ts";
import type { RuleInfo } from "../../model/rule.ts";
import type { Inquiry } from "../inquiry.ts";
import { amount, describe, type Listed, shownFrom, size } from "../loss.ts";
import type { Probe } from "../probe.ts";
import { FACT_RULES, findingFor } from "../rules.ts";
import { couldNotCheck, TOO_MANY_FILES } from "../unknown.ts";
import type { FileStake } from "./stakes.ts";
import { bytesOf } from "./walk.ts";

// What is said of the files that a line takes.

const DELETING = {
  verb: "Deletes",
  secrets: FACT_RULES.deletesSecrets,
  edits: FACT_RULES.unsavedEdits,
  others: FACT_RULES.deletesOnlyCopy,
};
const OVERWRITING = {
  verb: "Overwrites",
  secrets: FACT_RULES.overwritesSecrets,
  edits: FACT_RULES.overwritesEdits,
  others: FACT_RULES.overwritesOnlyCopy,
};

const termsFor = ({ taking }: FileStake) => (taking.effect.kind === "delete" ? DELETING : OVERWRITING);

/** `at least 2,000 files (3 MB)` */
export const total = (probe: Probe, files: Listed): string =>
  `${amount(files, "file")} (${size(bytesOf(probe, files.names))})`;

const findingOn = (rule: RuleInfo, { taking: { effect } }: FileStake, wording: Partial<Finding>) =>
  findingFor(rule, { ...wording, effect, invocation: effect.invocation });

/** Each finding gives the line's total. There is one for each change, so that an exception for one excuses no other. */
export function reportAll(
  kind: "secrets" | "edits",
  stakes: readonly FileStake[],
  { probe, analysis }: Inquiry,
): Finding[] {
  return [DELETING, OVERWRITING].flatMap((terms) => {
    const alike = stakes.filter((stake) => termsFor(stake) === terms && stake[kind].length > 0);
    if (alike.length === 0) return [];
    const names = [...new Set(alike.flatMap((stake) => stake[kind]))];
    const files = shownFrom(probe, analysis.cwd, { names, isPartial: alike.some(({ unknown }) => unknown) });
    const what = kind === "secrets" ? "secrets or state for good" : `your edits to ${amount(files, "file")}`;
    const wording = describe({ claim: `${terms.verb} ${what}`, names: files.names });
    return alike.map((stake) => findingOn(terms[kind], stake, wording));
  });
}

/** For a path that is named as a secret, and could not be looked at. */
export function reportUnseenSecret(stake: FileStake): Finding {
  const { verb, secrets } = termsFor(stake);
  const detail = `Target: ${shownName(stake.taking.effect.target)}. ${stake.unknown ? couldNotCheck(stake.unknown) : ""}`;
  return findingOn(secrets, stake, { reason: `${verb} what may be secrets or state, for good.`, detail });
}

/** The question for files of which no copy can be kept. */
export function reportOnlyCopies(stake: FileStake): Finding {
  const { taking, edits, others, unknown } = stake;
  const { verb, others: rule } = termsFor(stake);
  const files = { names: [...edits, ...others], isPartial: unknown !== undefined };
  const isSure = files.names.length > 0 && (!unknown || unknown === TOO_MANY_FILES);
  const reason = isSure
    ? `${verb} the only copy of ${amount(files, "file")}.`
    : `${verb} files that may exist nowhere else.`;
  const detail = [`Target: ${shownName(taking.effect.target)}.`, !isSure && unknown && couldNotCheck(unknown)];
  return findingOn(rule, stake, { reason, detail: detail.filter(Boolean).join(" ") });
}

/** Why a line that a rule would have asked about passes. What can be made again needs no word. */
export function whyNothingIsLost({ taking: { effect, paths, isWholesale }, remade }: FileStake): string {
  if (remade.length > 0 || (effect.kind === "delete" && effect.mayBeNew)) return "";
  const name = shownName(effect.target);
  if (paths.length > 0) return `Nothing to lose: all that it takes from ${name} exists elsewhere.`;
  if (effect.kind !== "delete") return `Nothing to lose: ${name} is new, empty or the same.`;
  return isWholesale
    ? `Nothing to lose: it finds no files to delete in ${name}.`
    : `Nothing to lose: ${name} does not exist.`;
}
