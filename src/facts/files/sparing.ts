import { isAtOrInside } from "../../base/paths.ts";
import { printable } from "../../base/text.ts";
import { effectRuleOf } from "../../engine/match.ts";
import type { Finding } from "../../model/finding.ts";
import { shownName } from "../../model/known-paths.ts";
import type { Inquiry } from "../inquiry.ts";
import type { Probe } from "../probe.ts";
import type { FactFinding } from "../rules.ts";
import { couldNotCheck, TOO_MANY_FILES } from "../unknown.ts";
import { isUndisturbed } from "./elsewhere.ts";
import type { FileStake } from "./stakes.ts";
import { isInTemp } from "./taking.ts";

/** Behind a `cd` that will fail, the path on the line is not the one that loses its files. */
function whereInstead({ taking: { effect } }: FileStake, probe: Probe): string | undefined {
  const { cwd } = effect.target;
  if (effect.kind !== "delete" || !effect.ifCdFails || !cwd || probe.realPath(cwd)) return undefined;
  return `There is no ${printable(cwd)} to go to, so it deletes in ${shownName(effect.ifCdFails)}.`;
}

/** Another user's home folder may well be somewhere else than we take it to be. */
const isInGuessedHome = ({ invocation: { home }, target: { path = "" } }: FileStake["taking"]["effect"]) =>
  home !== undefined && isAtOrInside(path, home);

/** Spares a finding if the disk shows nothing to lose. One that was spared by its name alone, such as `build`, may ask after all. */
export function reconsider(finding: Finding, stake: FileStake, inquiry: Inquiry): FactFinding {
  const { analysis, probe } = inquiry;
  const { taking, secrets, edits, others, unknown, takesHistory } = stake;
  if (!effectRuleOf(finding)?.loss || finding.verdict === "block") return finding;
  if (unknown && unknown !== TOO_MANY_FILES) {
    return { ...finding, spared: undefined, detail: `${finding.detail ?? ""} ${couldNotCheck(unknown)}`.trim() };
  }
  const isLoss = takesHistory || secrets.length + edits.length + others.length > 0;
  if (isLoss || unknown) return { ...finding, detail: whereInstead(stake, probe) ?? finding.detail, spared: undefined };

  const isCertain =
    analysis.runs === "here" &&
    !isInGuessedHome(taking.effect) &&
    !probe.isOutOfTime() &&
    probe.realPath(analysis.cwd) !== undefined &&
    taking.certainty !== "guess" &&
    !isInTemp(taking) &&
    isUndisturbed(taking.effect, inquiry);
  // A search that could be followed is no unknown, even if its files have yet to grow or age.
  const uncertain = finding.uncertain && !taking.effect.target.search?.selection;
  if (!isCertain) return { ...finding, uncertain, isNoneSoFar: taking.certainty !== "guess" };
  return { ...finding, spared: "" };
}
