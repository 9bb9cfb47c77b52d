import type { Analysis } from "../../engine/analysis.ts";
import type { Finding } from "../../engine/finding.ts";
import { from, isWithin } from "../../facts/paths.ts";
import type { Invocation } from "../../shell/invocation.ts";
import type { Word } from "../../shell/word.ts";
import { globExpander } from "../expand-glob.ts";
import { isSink, linkFollower } from "../paths.ts";
import { pathsIn, pathWords } from "./path-words.ts";
import { brief, refusal } from "./refusal.ts";

/** With no folder `cd` goes home, and with `-` or a stack's entry it goes where the line does not show. */
function jumpsOut({ program, args }: Invocation, isHomeInside: boolean): boolean {
  if (!["cd", "pushd", "popd"].includes(program)) return false;
  const operand = args.find(({ text }) => !/^(--|-[LPe]+)$/.test(text))?.text;
  return operand === undefined ? program !== "cd" || !isHomeInside : /^[-+]\d*$/.test(operand);
}

/** The first folder or path on the line that lies outside the sandbox, or cannot be shown to lie inside. */
export function findEscape(sandbox: string, analysis: Analysis, listed: readonly Invocation[]): Finding | undefined {
  const [followLinks, expandGlob] = [linkFollower(), globExpander()];
  const root = followLinks(sandbox);
  const isInside = (path: string | undefined) => path !== undefined && isWithin(root, followLinks(path));
  const isHomeInside = isInside(analysis.home);
  const mustStartInside = new Set(listed.filter(({ program }) => program !== "cd"));

  const staysInside = ({ kind, text }: Word, cwd = "/") =>
    kind !== "unknown" &&
    pathsIn(text, analysis.home).every(
      (path) =>
        isSink(path) || (kind === "glob" ? expandGlob(from(cwd, path))?.every(isInside) : isInside(from(cwd, path))),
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
