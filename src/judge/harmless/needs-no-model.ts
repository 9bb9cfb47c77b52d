import { basename } from "../../base/paths.ts";
import type { Occasion } from "../../guard/types.ts";
import { type Analysis, scriptOf } from "../../model/analysis.ts";
import type { Effect, PlacedPath } from "../../model/effect.ts";
import type { Finding } from "../../model/finding.ts";
import { whyNotReadOnly } from "../../policy/read-only/prove.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { isListed, readAllowList } from "./allow-list.ts";
import { isEveryday, runsProject } from "./everyday.ts";
import { runsPlainCode } from "./plain-code.ts";

const WORK_ZONES = ["tree", "in-tree", "temp", "temp-folder"];

/** An everyday command such as `make` runs what these hold, so changing one is not harmless. Nor is changing a hidden file. */
const RECIPE_FILES = ["makefile", "gnumakefile", "justfile", "package.json"];

const isWorkFile = ({ zone, word }: PlacedPath) =>
  WORK_ZONES.includes(zone) &&
  word.kind !== "unknown" &&
  !/(?:^|\/)\.[^./]/.test(word.text) &&
  !RECIPE_FILES.includes(basename(word.text).toLowerCase());

const isTemp = ({ zone }: PlacedPath) => zone === "temp" || zone === "temp-folder";

const COMES_FROM_OUTSIDE = /^[/~]|\.\.\//;

/** The rules have already weighed what such a change loses, and git or a copy can undo it. A model would know less. */
function staysInWork(effect: Effect): boolean {
  if (!("target" in effect) || effect.kind === "send") return false;
  if (effect.invocation.machine !== "local" || !isWorkFile(effect.target)) return false;
  if (effect.kind === "move")
    return isWorkFile(effect.destination) && isTemp(effect.destination) === isTemp(effect.target);
  if (effect.kind === "permissions") return effect.mode === "+x" || effect.mode === "u+x";
  const sources = effect.kind === "write" ? (effect.transfer?.sources ?? []) : [];
  return sources.every(({ text }) => !COMES_FROM_OUTSIDE.test(text));
}

/** `set -e`, `exit 1` */
const isShellSetting = ({ program, args }: Invocation) =>
  (program === "set" || program === "exit") && args.every(({ text }) => /^(?:[-+][euxo]+|pipefail|\d+)$/.test(text));

const isRedirect = (effect: Effect) => effect.kind === "write" && effect.redirected;

const CODE_ENDINGS = [".py", ".js", ".mjs", ".ts", ".rb", ".go", ".rs", ".sh", ".c", ".cpp", ".java"];

/** A model can read the code in `cat > test_a.py <<EOF ...; pytest`, and no rule does. */
function writesCodeAndRunsIt({ effects, invocations }: Analysis): boolean {
  const spellsOutCode = (effect: Effect) =>
    effect.kind === "write" &&
    ["cat", "tee", "echo", "printf"].includes(effect.invocation.program) &&
    CODE_ENDINGS.some((ending) => effect.target.word.text.endsWith(ending));
  const writer = effects.find(spellsOutCode)?.invocation;
  return writer !== undefined && invocations.slice(invocations.indexOf(writer)).some(runsProject);
}

/** The typed command that leads to this one: `make` for the compiler in its recipe. */
const typedStarter = (invocation: Invocation): Invocation =>
  invocation.script && invocation.parent ? typedStarter(invocation.parent) : invocation;

/**
 * A line is harmless if it is provably read-only once two kinds of command are taken out: those that `isTrusted`, and
 * those that are understood in full and whose changes stay in the working tree. The variables set for them still count.
 */
function isHarmless(analysis: Analysis, findings: readonly Finding[], isTrusted: (invocation: Invocation) => boolean) {
  // The rules let much pass in a script that they would ask about if it were typed. A model should hear of that.
  const isDoubt = (finding: Finding) =>
    scriptOf(finding) &&
    finding.spared === undefined &&
    !(finding.invocation && isTrusted(typedStarter(finding.invocation)));
  if (findings.some(isDoubt) || writesCodeAndRunsIt(analysis)) return false;

  // Otherwise the commands in a recipe are as harmless as the one that was typed, such as `make test`.
  const vouches = (invocation: Invocation) =>
    isTrusted(typedStarter(invocation)) || isEveryday(typedStarter(invocation));
  const invocations = [...analysis.invocations, ...analysis.optional].filter((each) => !(each.script && vouches(each)));
  // The effects of optional commands are not listed, so those must be readers.
  const isUnderstood = (each: Invocation) =>
    isShellSetting(each) || (each.script?.reach !== "optional" && (isEveryday(each) || runsPlainCode(each, analysis)));
  const understood = new Set(invocations.filter(isUnderstood));
  const isExcused = (effect: Effect) => {
    const { invocation } = effect;
    if (scriptOf(effect) && vouches(invocation)) return true;
    if (isRedirect(effect)) return staysInWork(effect);
    // Had git been about to discard any work, the rules would have asked.
    return isTrusted(invocation) || (understood.has(invocation) && (effect.kind === "discard" || staysInWork(effect)));
  };
  const excused = new Set(analysis.effects.filter(isExcused));
  const written = new Set([...excused].map((effect) => "target" in effect && effect.target.word));

  const rest = (invocation: Invocation): Invocation => ({
    ...invocation,
    ...((understood.has(invocation) || isTrusted(invocation)) && { name: undefined, program: "", args: [] }),
    redirects: invocation.redirects.filter(({ target }) => !written.has(target)),
  });
  const effects = analysis.effects.filter((effect) => !excused.has(effect));
  return !whyNotReadOnly({ ...analysis, invocations: invocations.map(rest), effects });
}

/** A look-up has shown that the whole command loses nothing, not just one of the files that it touches. */
const sparesCommand = ({ spared, effect }: Finding) => spared !== undefined && (!effect || effect.kind === "discard");

/** Is there nothing on the line for a model to judge? `findings` are those of the rules, none of which objects. */
export function needsNoModel({ analysis, caller }: Occasion, findings: readonly Finding[]): boolean {
  const spared = new Set(findings.filter(sparesCommand).map(({ invocation }) => invocation));
  if (analysis.operations || isHarmless(analysis, findings, (each) => spared.has(each))) return true;
  const entries = readAllowList(caller.places);
  return entries.length > 0 && isHarmless(analysis, findings, (each) => spared.has(each) || isListed(each, entries));
}
