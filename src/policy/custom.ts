import type { Analysis } from "../model/analysis.ts";
import type { Finding } from "../model/finding.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import { callOf, hasFlag } from "./commands.ts";
import type { Layer } from "./policy.ts";
import type { CustomRule } from "./schema/settings.ts";

export const customId = ({ id }: CustomRule, scope: Layer["scope"]): string =>
  `${scope === "project" ? "project" : "custom"}.${id.replace(/^custom\./, "")}`;

export function customMatches(rule: CustomRule, invocation: Invocation): boolean {
  const call = callOf(invocation, rule.program, rule.subcommand);
  const { flags = [], unless_flags = [] } = rule;
  return (
    call !== undefined &&
    flags.every((flag) => hasFlag(call, flag)) &&
    !unless_flags.some((flag) => hasFlag(call, flag))
  );
}

export function findCustom({ custom = [], scope, path }: Layer, { invocations }: Analysis): Finding[] {
  return custom.flatMap((rule) =>
    invocations
      .filter((invocation) => customMatches(rule, invocation))
      .map((invocation) => ({
        rule: customId(rule, scope),
        // A project's own rules may only ask: one that blocked `ls` or `git` would lock people out of it.
        verdict: (scope !== "project" && rule.verdict) || "ask",
        isFixed: scope === "project",
        restsOn: "named-program",
        reason: rule.reason,
        // A repository's words must not pass for secondlook's own.
        detail: scope === "project" ? `So says ${path}.` : undefined,
        advice: rule.advice,
        invocation,
      })),
  );
}
