import { resolvePath } from "../../base/paths.ts";
import type { Analysis } from "../../model/analysis.ts";
import type { Finding } from "../../model/finding.ts";
import { withOrigin } from "../../model/script-origin.ts";
import type { Act } from "../../model/target.ts";
import { isRestarted } from "../../programs/system/restarts.ts";
import { readCode } from "../../syntax/readers/read.ts";
import { type Invocation, startersOf } from "../../syntax/shell/invocation.ts";
import { actOf, actOfEffect, actOfLoss, unseenStatements } from "./acts.ts";
import type { TargetSources } from "./find.ts";
import { isProduction, TargetFinder } from "./find.ts";
import { productionOn, routeOf, type TargetStep } from "./route.ts";
import { ledBy, productionFinding, unknownTargetFinding } from "./wording.ts";

/** What the statements in a client's files would change. Those that cannot be read may overwrite anything. */
function actOfFiles(invocation: Invocation, { files }: TargetFinder): Act | undefined {
  for (const file of unseenStatements(invocation)) {
    const path = file && invocation.machine === "local" ? resolvePath(file.marked, invocation.cwd) : undefined;
    const text = path && !/\.(?:gz|xz|zst|bz2|zip)$/.test(path) ? files.text(path) : undefined;
    if (text === undefined) return { change: "overwrite", object: "what unseen SQL may change" };
    const action = readCode("sql", text).find((each) => each.kind === "data");
    if (action) return actOfLoss(action.loss);
  }
  return undefined;
}

/** Code from the network and secrets that are sent away do their harm wherever that happens. */
const isLoss = ({ effect }: Finding) => effect?.kind !== "run" && effect?.kind !== "send";

/** Leads a finding with the name of its target, and spares it if that is disposable. */
async function withTarget(finding: Finding, finder: TargetFinder): Promise<Finding> {
  const { invocation, effect } = finding;
  if (!invocation || finding.verdict === "allow" || finding.spared !== undefined) return finding;
  if (finder.files.isOutOfTime()) return finding;
  const route = await routeOf({ invocation, effect }, finder);
  const target = productionOn(route) ?? route[0];
  if (!target?.isCertain) return finding;
  const led = { ...ledBy(target, finding, actOf(invocation)), target };
  return target.standing === "disposable" && isLoss(finding)
    ? { ...led, spared: `${target.name} is disposable.` }
    : led;
}

const runsTests = (invocation: Invocation) => actOf(invocation)?.change === "test";

/** A finding for each change to production, whether or not a rule has flagged it. */
async function askAboutProduction(
  findings: readonly Finding[],
  analysis: Analysis,
  finder: TargetFinder,
): Promise<Finding[]> {
  const steps: TargetStep[] = [
    ...analysis.invocations.map((invocation) => ({ invocation })),
    ...analysis.effects.map((effect) => ({ invocation: effect.invocation, effect })),
  ];
  // A test task whose script we have read may choose another database there.
  const explained = new Set(analysis.invocations.filter(runsTests).flatMap(startersOf));
  const flagged = new Set(findings.filter(({ verdict }) => verdict !== "allow").map(({ invocation }) => invocation));
  const harmless = new Set(findings.filter(({ spared }) => spared !== undefined).map(({ effect }) => effect));
  const added = new Map<string, Finding>();
  for (const step of steps) {
    const { invocation, effect } = step;
    if (effect ? harmless.has(effect) : explained.has(invocation) && runsTests(invocation)) continue;
    const known = effect ? actOfEffect(effect) : actOf(invocation);
    if (known?.change === "stop" && isRestarted(invocation, analysis.invocations)) continue;
    if (!known && (effect || unseenStatements(invocation).length === 0)) continue;
    if (finder.files.isOutOfTime()) break;
    const target = productionOn(await routeOf(step, finder));
    const act = target && (known ?? actOfFiles(invocation, finder));
    if (!act) continue;
    const finding = withOrigin(productionFinding(target, act, { ...step, target }, flagged.has(invocation)));
    added.set(finding.reason, added.get(finding.reason) ?? finding);
  }
  return [...added.values()];
}

/** The findings as their targets change them, those on production first. */
export async function judgeByTargets(findings: readonly Finding[], sources: TargetSources): Promise<Finding[]> {
  const finder = new TargetFinder(sources);
  const led: Finding[] = [];
  for (const finding of findings) led.push(await withTarget(finding, finder));
  const all = [...led, ...(await askAboutProduction(led, sources.analysis, finder))];
  if (finder.files.limit) all.push(unknownTargetFinding(finder.files.limit));
  const isSurelyProduction = ({ target }: Finding) => Number(target?.isCertain === true && isProduction(target));
  return all.sort((a, b) => isSurelyProduction(b) - isSurelyProduction(a));
}
