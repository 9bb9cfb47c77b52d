// A line can stay the same while what it does changes: its script is edited, or a variable or the cluster is switched.
// So an exception and a pass go by what a finding is really about.

import { groupBy } from "../base/group-by.ts";
import { MARKERS } from "../base/markers.ts";
import { seenFrom } from "../base/paths.ts";
import type { FactFinding } from "../facts/rules.ts";
import type { Analysis } from "../model/analysis.ts";
import type { Finding } from "../model/finding.ts";
import { withOrigin } from "../model/script-origin.ts";
import { type Invocation, startersOf } from "../syntax/shell/invocation.ts";

function spelled({ name, args, assignments, redirects, stdin }: Invocation): string {
  const words = [
    ...[...assignments].map(([variable, { text }]) => `${variable}=${text}`),
    ...(name ? [name, ...args] : args).map(({ text }) => text),
    ...redirects.flatMap(({ mode, target }) =>
      target.text === "/dev/null" ? [] : `${mode === "read" ? "<" : ">"} ${target.text}`,
    ),
  ];
  return [...words, ...(stdin?.text && !stdin.producer ? ["<<<", stdin.text] : [])].join(" ").replace(MARKERS, "...");
}

/** What feeds a command is part of it: `curl URL | sh`. */
function pipelineTo(invocation: Invocation, { invocations }: Analysis): Invocation[] {
  const pipeline = invocation.position?.outer?.node;
  if (pipeline?.type !== "Pipeline") return [invocation];
  const stages = invocations.filter(
    ({ position, parent }) => position?.outer?.node === pipeline && parent === invocation.parent,
  );
  return stages.slice(0, stages.indexOf(invocation) + 1);
}

/** The command that a finding is about, with its values filled in. It may hold a secret. */
export function whatRuns(finding: Finding, analysis: Analysis): string {
  const { invocation, effect } = finding;
  // A model or a custom handler has judged the line as a whole.
  if (!invocation) return [analysis.line.trim(), ...analysis.sources.values()].join("\n");
  if (effect?.script) {
    const path = "target" in effect ? ` (${seenFrom(analysis.cwd, effect.target.path ?? "")})` : "";
    return withOrigin({ ...finding, detail: undefined, advice: undefined }).detail + path;
  }
  const outermost =
    startersOf(invocation).findLast(({ script }) => script?.depth === invocation.script?.depth) ?? invocation;
  const [outer, inner] = [pipelineTo(outermost, analysis).map(spelled).join(" | "), spelled(invocation)];
  const folder =
    invocation.cwd && invocation.cwd !== analysis.cwd ? `cd ${seenFrom(analysis.cwd, invocation.cwd)}; ` : "";
  return folder + (outer.includes(inner) ? outer : `${outer}; ${inner}`);
}

/** The different things that some findings are about. One command with many files has many findings, and counts once. */
export function distinctAmong(findings: readonly FactFinding[], analysis: Analysis) {
  const groups = groupBy(findings, ({ invocation, effect }) => (effect?.script ? effect : invocation));
  const all = [...groups.values()].flatMap((group) => {
    const runs = whatRuns(group[0], analysis);
    return [...groupBy(group, ({ rule, cause }) => cause ?? rule)].map(([rule, [{ target }]]) => ({
      rule,
      runs,
      target: target?.name,
    }));
  });
  return [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
}
