import { remembered } from "../base/memory.ts";
import { type Analysis, effectsOf } from "../model/analysis.ts";
import type { Effect } from "../model/effect.ts";
import type { Finding } from "../model/finding.ts";
import { shownName } from "../model/known-paths.ts";
import type { EffectRule, RuleInfo } from "../model/rule.ts";
import { inLine } from "../model/suggest.ts";
import { type BoundRule, rulesOn } from "../programs/look-up.ts";
import { type Call, readCall } from "../syntax/command.ts";
import { readingsOf } from "../syntax/readings.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import { EFFECT_RULES } from "./rules/index.ts";
import { LIMIT_RULE } from "./rules/limit.ts";
import { takesOnlyRemade } from "./rules/worth.ts";

export const findingOf = ({ id, verdict, reason, advice, isRoutineInScripts, guardsSelf }: RuleInfo) => ({
  rule: id,
  verdict,
  reason,
  advice,
  isRoutineInScripts,
  guardsSelf,
});

/** The first way to read a command that a rule applies to. */
function callMatching(rule: BoundRule, invocation: Invocation, line: readonly Invocation[]): Call | undefined {
  for (const command of rule.on) {
    const usual = readCall(command, invocation);
    const call = usual && readingsOf(usual).find((each) => rule.when?.(each, line) !== false);
    if (call) return call;
  }
  return undefined;
}

function matchCommandRule(
  rule: BoundRule,
  invocation: Invocation,
  { line, invocations, effects }: Analysis,
): Finding[] {
  const call = callMatching(rule, invocation, invocations);
  if (!call) return [];
  const safer = isWorthSuggesting(line) ? rule.suggest?.(call) : undefined;
  const finding = {
    ...findingOf(rule),
    detail: rule.detail?.(call),
    uncertain: rule.uncertain?.(call),
    overwritesDevice: rule.overwritesDevice?.(call),
    suggestion: safer && inLine(line, invocation, safer),
    suggestsSameJob: rule.suggestsSameJob,
    invocation,
  };
  // Each reading may have an effect of its own, and a look-up must spare them all.
  const about = rule.about ? effectsOf(invocation, { effects }).filter(({ kind }) => kind === rule.about) : [];
  return about.length > 0 ? about.map((effect) => ({ ...finding, effect })) : [finding];
}

const rulesOnEffect = remembered((kind): readonly EffectRule[] => EFFECT_RULES[kind as Effect["kind"]]?.() ?? []);

export const effectRuleOf = ({ effect, rule }: Finding): EffectRule | undefined =>
  effect && rulesOnEffect(effect.kind).find(({ id }) => id === rule);

// Nobody reads a longer one, and each would copy the line.
const isWorthSuggesting = (line: string) => line.length <= 1000;

/** The first rule that applies to an effect. */
function matchEffect(effect: Effect, line: string): Finding[] {
  if (effect.kind === "delete" && effect.extent === "empty") return [];
  const rule = rulesOnEffect(effect.kind).find(({ when }) => when?.(effect) !== false);
  if (!rule) return [];
  const target = "target" in effect ? effect.target : undefined;
  return [
    {
      ...findingOf(rule),
      detail: rule.detail?.(effect) ?? (target && `Target: ${shownName(target)}.`),
      uncertain: rule.uncertain?.(effect) ?? target?.word.kind === "unknown",
      suggestion: isWorthSuggesting(line) ? rule.suggest?.(effect, line) : undefined,
      suggestsSameJob: rule.suggestsSameJob,
      weight: rule.weight?.(effect),
      spared: rule.loss && effect.kind === "delete" && takesOnlyRemade(effect) ? "" : undefined,
      invocation: effect.invocation,
      effect,
    },
  ];
}

export function matchRules(analysis: Analysis): Finding[] {
  const { line, invocations, effects, limit } = analysis;
  return [
    ...(limit ? [{ ...findingOf(LIMIT_RULE), detail: `It passes the limit of ${limit}.`, uncertain: true }] : []),
    ...invocations.flatMap((invocation) =>
      rulesOn(invocation.program).flatMap((rule) => matchCommandRule(rule, invocation, analysis)),
    ),
    ...effects.flatMap((effect) => matchEffect(effect, line)),
  ];
}
