import type { Effect } from "../effects/effect.ts";
import type { Analysis } from "../engine/analysis.ts";
import type { Finding } from "../engine/finding.ts";
import { type Call, type Command, readCall } from "../shell/command.ts";
import type { Invocation } from "../shell/invocation.ts";
import { lists, remembered } from "../shell/names.ts";
import { nameOf } from "./files/places.ts";
import { GROUPS } from "./groups.ts";
import { LIMIT_RULE } from "./limit.ts";
import type { CommandRule, EffectRule, Rule, RuleGroup, RuleInfo } from "./rule.ts";
import { inLine } from "./suggest.ts";

const built = new Map<RuleGroup, readonly Rule[]>();

export function rulesOf(group: RuleGroup): readonly Rule[] {
  const rules = built.get(group) ?? group.build();
  built.set(group, rules);
  return rules;
}

const groupsFor = remembered((trigger) => GROUPS.filter(({ triggers }) => lists(triggers, trigger)).map(rulesOf));

/** The name that rules know a program by: itself, or `mkfs.*` for `mkfs.ext4`. */
function knownAs(program: string): string {
  const dot = program.indexOf(".");
  return dot > 0 && groupsFor(program).length === 0 ? `${program.slice(0, dot)}.*` : program;
}

export const hasRules = (program: string): boolean => groupsFor(knownAs(program)).length > 0;

export const findingOf = ({ id, verdict, reason, advice }: RuleInfo) => ({ rule: id, verdict, reason, advice });

function matchCommandRules(rules: readonly Rule[], invocation: Invocation, line: string): Finding[] {
  const name = knownAs(invocation.program);
  const calls = new Map<Command, Call | undefined>();
  const callFor = (command: Command) => {
    if (!command.programs.includes(name) && !command.programs.includes(invocation.program)) return undefined;
    if (!calls.has(command)) calls.set(command, readCall(command, invocation));
    return calls.get(command);
  };

  const findings: Finding[] = [];
  for (const rule of rules) {
    if (typeof rule.on === "string") continue;
    const { on, when, detail, uncertain, suggest } = rule as CommandRule;
    for (const command of "programs" in on ? [on] : on) {
      const call = callFor(command);
      if (!call || when?.(call) === false) continue;
      const safer = isWorthSuggesting(line) ? suggest?.(call) : undefined;
      const suggestion = safer && inLine(line, invocation, safer);
      findings.push({
        ...findingOf(rule),
        detail: detail?.(call),
        uncertain: uncertain?.(call),
        suggestion,
        invocation,
      });
      break;
    }
  }
  return findings;
}

// Nobody reads a longer one, and each would copy the line.
const isWorthSuggesting = (line: string) => line.length <= 1000;

/** The first of these rules that applies to an effect. */
function matchEffectRules(rules: readonly Rule[], effect: Effect, line: string): Finding[] {
  const rule = rules.find(
    (each): each is EffectRule => each.on === effect.kind && (each as EffectRule).when?.(effect) !== false,
  );
  if (!rule) return [];
  const target = "target" in effect ? effect.target : undefined;
  return [
    {
      ...findingOf(rule),
      detail: rule.detail?.(effect) ?? (target && `Target: ${nameOf(target)}.`),
      uncertain: rule.uncertain?.(effect) ?? target?.word.kind === "unknown",
      suggestion: isWorthSuggesting(line) ? rule.suggest?.(effect, line) : undefined,
      invocation: effect.invocation,
      effect,
    },
  ];
}

export function matchRules({ line, invocations, effects, limit }: Analysis): Finding[] {
  return [
    ...(limit ? [{ ...findingOf(LIMIT_RULE), detail: `It passes the limit of ${limit}.`, uncertain: true }] : []),
    ...invocations.flatMap((invocation) =>
      groupsFor(knownAs(invocation.program)).flatMap((rules) => matchCommandRules(rules, invocation, line)),
    ),
    ...effects.flatMap((effect) =>
      groupsFor(`@${effect.kind}`).flatMap((rules) => matchEffectRules(rules, effect, line)),
    ),
  ];
}
