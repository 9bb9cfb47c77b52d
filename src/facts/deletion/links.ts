import type { Delete } from "../../effects/effect.ts";
import { surroundings, targetOf } from "../../effects/targets.ts";
import { type Finding, isStricter } from "../../engine/finding.ts";
import { literal } from "../../shell/word.ts";
import type { Inquiry } from "../add-facts.ts";
import { printable } from "../loss.ts";
import { parentOf } from "../paths.ts";
import type { Deletion } from "./deletion.ts";

/** Judges a deletion again where a symlink or a glob takes it to another place than its text shows. */
export function judgeRealTargets(
  { effect, paths }: Deletion,
  findings: readonly Finding[],
  inquiry: Inquiry,
): Finding[] {
  const { analysis, probe, risks } = inquiry;
  const { target, invocation, extent } = effect;
  const named = target.contents && extent === "named" ? [...new Set(paths.map(parentOf))] : paths;
  const elsewhere = named.filter((path) => path !== target.path);
  if (elsewhere.length === 0) return [];

  // The working tree and the home folder may themselves be reached through a symlink.
  const [cwd, home = ""] = [analysis.cwd, analysis.home].map((path) => (path ? probe.realPath(path) : undefined));
  const around = surroundings(cwd, home || "/root");
  const effects = elsewhere.map((path): Delete => {
    const real = { ...targetOf(literal(path), invocation, around), contents: target.contents };
    return { ...effect, target: real, ifCdFails: undefined, ifEmpty: undefined };
  });
  const known = findings.filter((finding) => finding.effect === effect);
  return risks({ ...analysis, invocations: [], effects, limit: undefined })
    .filter(({ verdict }) => known.every((finding) => isStricter(verdict, finding.verdict)))
    .map((finding) => {
      const real = finding.effect?.kind === "delete" ? finding.effect.target.path : undefined;
      return { ...finding, effect, detail: printable(`${target.word.text} leads to ${real}.`), suggestion: undefined };
    });
}
