import { cutToFit, printable } from "../../base/text.ts";
import { LIMIT_RULE } from "../../engine/rules/limit.ts";
import type { Finding } from "../../model/finding.ts";
import { LONGEST_REASON } from "../../model/finding.ts";
import type { Act, JudgedTarget, TargetChange } from "../../model/target.ts";
import { findingFor } from "../rules.ts";
import { PRODUCTION_RULES } from "./rules.ts";

const LONGEST_NAME = 36;

/** A verb, and what it is said to act on where the line does not show that. */
const PHRASES: Record<TargetChange, readonly [string, string]> = {
  stop: ["stops", "what is running"],
  delete: ["deletes", "resources"],
  overwrite: ["overwrites", "what is there"],
  migrate: ["changes", "the schema"],
  deploy: ["deploys", "a change"],
  test: ["runs", "tests"],
};

const nameOf = ({ name }: JudgedTarget) => cutToFit(name, LONGEST_NAME);

/** `On prod-eu/payments: deletes deployment web.` */
function sentence(target: JudgedTarget, { change, object }: Act): string {
  const [verb, usual] = PHRASES[change];
  const named = `On ${nameOf(target)}: ${verb} ${printable(object || usual)}.`;
  return named.length <= LONGEST_REASON ? named : `On ${nameOf(target)}: ${verb} ${usual}.`;
}

/** A rule's finding, led by its target. */
export function ledBy(target: JudgedTarget, finding: Finding, act: Act | undefined): Finding {
  // The rules on clusters cover every kind of resource, so the command says more than their reason does.
  if (target.kind === "cluster" && act?.change === "delete" && act.object && !finding.effect) {
    const reason = sentence(target, act);
    if (!reason.includes(act.object)) return { ...finding, reason };
    const saysMore = !finding.reason.toLowerCase().startsWith(PHRASES.delete.join(" "));
    return { ...finding, reason, detail: saysMore ? finding.reason : undefined };
  }
  const consequence = finding.reason.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
  return { ...finding, reason: `On ${nameOf(target)}: ${consequence}` };
}

/** The question that production adds. Beside another finding, it need not say again what the command does. */
export function productionFinding(
  target: JudgedTarget,
  act: Act,
  where: Partial<Finding>,
  isBesideAnother: boolean,
): Finding {
  const rule = PRODUCTION_RULES[act.change];
  if (!target.isCertain) {
    const detail = `Check which ${target.kind === "docker" ? "Docker host" : target.kind} it is pointed at.`;
    return findingFor(rule, {
      ...where,
      reason: rule.reason.replace("production", "what may be production"),
      detail,
      uncertain: true,
    });
  }
  const subject = target.name === "production" ? "This" : nameOf(target);
  return isBesideAnother
    ? findingFor(rule, { ...where, reason: `${subject} is production.` })
    : findingFor(rule, { ...where, reason: sentence(target, act), detail: "This is production." });
}

export const unknownTargetFinding = (limit: string): Finding =>
  findingFor(LIMIT_RULE, {
    reason: "Could not tell whether this goes to production.",
    detail: `Reading the tool's settings passes the limit of ${printable(limit)}.`,
    advice: undefined,
    uncertain: true,
  });
