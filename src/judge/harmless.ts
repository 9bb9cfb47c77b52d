import type { Analysis } from "../model/analysis.ts";
import type { Effect, PlacedPath } from "../model/effect.ts";
import { whyNotReadOnly } from "../policy/read-only/prove.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import { basename } from "../syntax/shell/word.ts";
import { isListed, readAllowList } from "./allow-list.ts";
import { isEveryday } from "./everyday.ts";
import type { Hearing } from "./hearing.ts";
import { runsPlainCode } from "./plain-code.ts";

const WORK_ZONES = ["tree", "in-tree", "temp", "temp-folder"];

/** An everyday command runs what these say without naming them. So may a hidden file, or one in a hidden folder. */
const RECIPE_FILES = ["makefile", "gnumakefile", "justfile", "package.json"];

const isWorkFile = ({ zone, word }: PlacedPath) =>
  WORK_ZONES.includes(zone) &&
  word.kind !== "unknown" &&
  !/(?:^|\/)\.[^./]/.test(word.text) &&
  !RECIPE_FILES.includes(basename(word.text).toLowerCase());

/** The rules have already weighed what such a change loses, and git or a copy can undo it. A model would know less. */
const staysInWork = (effect: Effect) =>
  "target" in effect &&
  effect.kind !== "send" &&
  effect.invocation.machine === "local" &&
  isWorkFile(effect.target) &&
  (effect.kind !== "move" || isWorkFile(effect.destination));

const isRedirect = (effect: Effect) => effect.kind === "write" && effect.redirected;

/**
 * It is so when the line is provably read-only but for two things: commands that we understand in full, as long as
 * their changes stay in the working tree, and those that `isTrusted`. The variables of both still count.
 */
function isHarmless(analysis: Analysis, isTrusted: (invocation: Invocation) => boolean): boolean {
  const understood = new Set(analysis.invocations.filter((each) => isEveryday(each) || runsPlainCode(each, analysis)));
  const isExcused = (effect: Effect) =>
    isRedirect(effect)
      ? staysInWork(effect)
      : isTrusted(effect.invocation) || (understood.has(effect.invocation) && staysInWork(effect));
  const excused = new Set(analysis.effects.filter(isExcused));
  const written = new Set([...excused].map((effect) => "target" in effect && effect.target.word));

  const rest = (invocation: Invocation): Invocation => ({
    ...invocation,
    ...((understood.has(invocation) || isTrusted(invocation)) && { name: undefined, program: "", args: [] }),
    redirects: invocation.redirects.filter(({ target }) => !written.has(target)),
  });
  const effects = analysis.effects.filter((effect) => !excused.has(effect));
  return !whyNotReadOnly({ ...analysis, invocations: analysis.invocations.map(rest), effects });
}

/** Is there nothing on the line for a model to judge? */
export function needsNoModel({ analysis, findings, caller }: Hearing): boolean {
  const isSpared = (invocation: Invocation) =>
    findings.some((finding) => finding.invocation === invocation && finding.spared !== undefined && !finding.effect);
  if (analysis.operations || isHarmless(analysis, isSpared)) return true;
  const entries = readAllowList(caller.places);
  return entries.length > 0 && isHarmless(analysis, (each) => isSpared(each) || isListed(each, entries));
}
