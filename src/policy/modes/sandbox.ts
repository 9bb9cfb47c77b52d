import { globMatches } from "../../base/glob.ts";
import { isSink, linkFollower, MOST_MATCHES } from "../../base/os/links.ts";
import { from, isAtOrInside } from "../../base/paths.ts";
import { expandGlob } from "../../facts/expand.ts";
import type { Probe } from "../../facts/probe.ts";
import type { Analysis } from "../../model/analysis.ts";
import type { Finding } from "../../model/finding.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { pathsIn, pathWords } from "./path-words.ts";
import { brief, refusal } from "./refusal.ts";

/** With no folder `cd` goes home, and with `-` or a stack's entry it goes where the line does not show. */
function jumpsOut({ program, args }: Invocation, isHomeInside: boolean): boolean {
  if (!["cd", "pushd", "popd"].includes(program)) return false;
  const operand = args.find(({ text }) => !/^(--|-[LPe]+)$/.test(text))?.text;
  return operand === undefined ? program !== "cd" || !isHomeInside : /^[-+]\d*$/.test(operand);
}

/** Some shells let `.*` match the parent. */
const withParents = (glob: string) => glob.replace(/[^/]+/g, (part) => (globMatches(part, "..") ? ".." : part));

/** The first folder or path on the line that lies outside the sandbox, or cannot be shown to lie inside. */
export function findEscape(
  sandbox: string,
  analysis: Analysis,
  listed: readonly Invocation[],
  probe: Probe,
): Finding | undefined {
  const followLinks = linkFollower();
  const root = followLinks(sandbox);
  const isInside = (path: string | undefined) => path !== undefined && isAtOrInside(followLinks(path), root);
  const isHomeInside = isInside(analysis.home);
  const mustStartInside = new Set(listed.filter(({ program }) => program !== "cd"));

  const matchesInside = (glob: string, cwd: string) =>
    [...new Set([glob, withParents(glob)])].every((each) => {
      const { names, isPartial } = expandGlob(probe, each, cwd, MOST_MATCHES);
      return !isPartial && names.every(isInside);
    });
  const staysInside = ({ kind, text }: Word, cwd = "/") =>
    kind !== "unknown" &&
    pathsIn(text, analysis.home).every(
      (path) => isSink(path) || (isInside(from(cwd, path)) && (kind !== "glob" || matchesInside(path, cwd))),
    );

  function whyNot(invocation: Invocation, words: readonly Word[]): string | undefined {
    const folders = [...new Set([invocation.cwd, invocation.cwdIfCdFails ?? invocation.cwd])];
    if (jumpsOut(invocation, isHomeInside)) return "The cd may leave the sandbox.";
    if (mustStartInside.has(invocation) && !folders.every(isInside))
      return "It would run in a folder outside the sandbox.";
    const word = words.find((each) => !folders.every((cwd) => staysInside(each, cwd)));
    return word && `"${brief(word.text)}" ${word.kind === "literal" ? "is" : "may be"} outside the sandbox.`;
  }

  for (const [invocation, words] of pathWords(analysis)) {
    const reason = invocation.machine === "local" && whyNot(invocation, words);
    if (reason) return refusal("sandbox", reason, invocation, `Stay inside ${sandbox}.`);
  }
}
