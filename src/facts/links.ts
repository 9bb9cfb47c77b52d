import { parentOf } from "../base/paths.ts";
import { printable } from "../base/text.ts";
import type { Delete, Permissions } from "../model/effect.ts";
import { type Finding, isStricter } from "../model/finding.ts";
import { surroundings, targetOf } from "../model/placing.ts";
import { literal } from "../syntax/shell/word.ts";
import type { Inquiry } from "./inquiry.ts";

/** Judges an effect again where a symlink or a glob takes it to other `paths` than its text shows. */
export function judgeRealTargets(
  effect: Delete | Permissions,
  paths: readonly string[],
  findings: readonly Finding[],
  { analysis, probe, risks }: Inquiry,
): Finding[] {
  const { target, invocation } = effect;
  const areEntries = target.contents && (effect.kind !== "delete" || effect.extent === "named");
  const elsewhere = (areEntries ? [...new Set(paths.map(parentOf))] : paths).filter((path) => path !== target.path);
  if (elsewhere.length === 0) return [];

  // The working tree and the home folder may themselves be reached through a symlink.
  const [cwd, home = ""] = [analysis.cwd, analysis.home].map((path) => (path ? probe.realPath(path) : undefined));
  const around = surroundings(cwd, home || "/root");
  const effects = elsewhere.map((path) => {
    const real = { ...targetOf(literal(path), invocation, around), contents: target.contents };
    return { ...effect, target: real, ifCdFails: undefined, ifEmpty: undefined };
  });
  const known = findings.filter((finding) => finding.effect === effect);
  return risks({ ...analysis, invocations: [], effects, limit: undefined })
    .filter(({ verdict }) => known.every((finding) => isStricter(verdict, finding.verdict)))
    .map((finding) => {
      const real = effects.find((each) => each === finding.effect)?.target.path;
      return { ...finding, effect, detail: printable(`${target.word.text} leads to ${real}.`), suggestion: undefined };
    });
}
