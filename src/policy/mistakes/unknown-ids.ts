import { allRules, familyOf } from "../../facts/catalogue.ts";
import { customId } from "../custom.ts";
import { namesRule } from "../exceptions.ts";
import type { Layer, Policy } from "../policy.ts";
import type { Problem } from "../problem.ts";
import { didYouMean } from "./closest.ts";
import { located, type Mistake } from "./locate.ts";

/** Findings that come from no rule of the catalogue. */
const OTHER_IDS = ["policy.protected", "policy.limit", "pattern.match", "pattern.limit"];
/** Families whose ids depend on a model or a custom handler. */
const OPEN_FAMILIES = ["judge", "handler"];

function knownIds({ layers }: Policy): string[] {
  const custom = layers.flatMap(({ custom = [], scope }) => custom.map((rule) => customId(rule, scope)));
  const ids = [...allRules().map(({ id }) => id), ...custom, ...OTHER_IDS];
  return [...new Set([...ids, ...ids.filter((id) => id.includes(".")).map(familyOf)])];
}

function unknownIds({ rules = {}, exception = [] }: Layer, known: readonly string[]): Mistake[] {
  const used = [
    ...Object.keys(rules).map((id) => ({ id, at: ["rules", id] })),
    ...exception.flatMap(({ rule: id }, index) => (id ? [{ id, at: ["exception", index, "rule"] }] : [])),
  ];
  return used
    .filter(({ id }) => !known.includes(id) && !OPEN_FAMILIES.some((family) => namesRule(family, id)))
    .map(({ id, at }) => ({
      at,
      message: `no rule or family is called "${id}"`,
      fix: didYouMean(id, known) ?? '"secondlook rules" lists them.',
    }));
}

/** Ids that name no rule. This builds every rule, so it is left for flagged lines, the only ones it can matter to. */
export function findUnknownIds(policy: Policy): Problem[] {
  const known = knownIds(policy);
  return policy.layers.flatMap((layer) => located(unknownIds(layer, known), layer.path));
}
