import type { RuleInfo } from "../../model/rule.ts";
import type { TargetChange } from "../../model/target.ts";

// A policy and the tools' files decide what is production, so no line alone is an example.
const onProduction = (change: TargetChange, reason: string, advice?: string): RuleInfo => ({
  id: `production.${change}`,
  verdict: "ask",
  reason,
  advice,
  matches: [],
});

/** What asks only because of where it goes. */
export const PRODUCTION_RULES: Record<TargetChange, RuleInfo> = {
  stop: onProduction("stop", "Stops something in production."),
  delete: onProduction("delete", "Deletes something in production."),
  overwrite: onProduction("overwrite", "Overwrites something in production."),
  migrate: onProduction("migrate", "Changes a database's schema in production."),
  deploy: onProduction("deploy", "Deploys to production."),
  test: onProduction("test", "Runs tests against production.", "Tests often empty the database that they are given."),
};
