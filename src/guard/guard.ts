import { isFault } from "../base/attempt.ts";
import { analyse } from "../engine/analyse.ts";
import { decide } from "../engine/decide.ts";
import { addFacts } from "../facts/add-facts.ts";
import { withFailure } from "../facts/rules.ts";
import { analyseWithFiles } from "../facts/scripts/analyse.ts";
import { addTargets } from "../facts/targets/add-targets.ts";
import { scriptOf } from "../model/analysis.ts";
import type { Caller } from "../model/caller.ts";
import type { Context } from "../model/context.ts";
import type { Finding } from "../model/finding.ts";
import { loadPolicy } from "../policy/load.ts";
import { withProfile } from "../policy/policy.ts";
import { noteProblems } from "../policy/problem.ts";
import { type Assessor, assessorFor } from "./assess.ts";
import { expireCopies } from "./copies/dropping/expiry.ts";
import { gatherOpinions } from "./gather-opinions.ts";
import { lookAhead, lookBack, withNoteOnEarlier } from "./look-again.ts";
import { isObjection, notesAmong, withNotes } from "./notes.ts";
import type { Decision, GuardOptions, Line, Occasion } from "./types.ts";

/** A shell or an agent runs the line here, with the caller's own variables, unless its host knows better. */
function contextOf({ command, operations, transcript, ...told }: Line, { audience, places, env }: Caller): Context {
  const assumed: Partial<Context> =
    audience === "terminal"
      ? {}
      : { runs: told.cwd ? "here" : undefined, variables: env, isReadByModel: audience === "agent" };
  return { ...assumed, ...told, home: places.home };
}

const isPassword = async ({ command, typed = command, transcript }: Line) =>
  transcript && (await import("./secrets/password-prompt.ts")).isCertainlyPassword(typed, transcript);

const canGetTranscript = ({ line, caller }: Occasion) => caller.hasScrollback && line.transcript === undefined;

/** Nothing is said or kept of a line until the transcript has shown that it is no password. */
const awaitsTranscript = (occasion: Occasion, findings: readonly Finding[], note?: string) =>
  canGetTranscript(occasion) &&
  (note || notesAmong(findings).length > 0 || findings.some((finding) => isObjection(finding) || finding.atStake));

/** A line that a mode refuses may be a password, so `settle` asks for the transcript. A note would be lost with the answer. */
const mayBeSentAgain = ({ line, caller }: Occasion, findings: readonly Finding[]) =>
  caller.audience === "terminal" && line.transcript === undefined && findings.some(({ restsOn }) => restsOn);

/** Adds what the disk, git and tools' settings show to what the rules have found. */
async function withLookUps(
  byForm: readonly Finding[],
  { analysis, caller, policy }: Occasion,
  { risks }: Assessor,
): Promise<readonly Finding[]> {
  const openProbe = async () => (await import("../facts/probe.ts")).openProbe(caller);
  const withFacts = await addFacts(analysis, byForm, risks, openProbe);
  return addTargets(analysis, withFacts, policy.targets, openProbe);
}

/** One verdict and message. A suggestion has to pass the same rules and policy as the line. */
async function decideOn(
  findings: readonly Finding[],
  occasion: Occasion,
  { risks, underPolicy }: Assessor,
): Promise<Decision> {
  const { analysis } = occasion;
  const quotes = findings.some(scriptOf) ? await import("./secrets/script-quotes.ts") : undefined;
  const shown = quotes?.redactQuotes(findings, occasion) ?? findings;
  return { ...decide(analysis, shown, (suggested) => underPolicy(suggested, risks(suggested))), analysis };
}

async function takeSteps(line: Line, caller: Caller, options: GuardOptions): Promise<Decision> {
  if (!caller.preview) await expireCopies(caller);
  const policy = withProfile(options.policy ?? (await loadPolicy(caller.places, line.cwd)), caller.profile);
  const assessor = await assessorFor(policy, caller, options);
  const analysis = await analyseWithFiles(line, contextOf(line, caller));
  const occasion = { line, caller, policy, analysis };
  const only = (verdict: Decision["verdict"]) => ({ verdict, findings: [], analysis });
  if (await isPassword(line)) return only("allow");

  // Our own findings.
  const byForm = assessor.risks(analysis);
  // A line that is going to be sent again is not looked up twice.
  const onTheLine = canGetTranscript(occasion) ? byForm.filter((finding) => !scriptOf(finding)) : [];
  if (onTheLine.length > 0 && awaitsTranscript(occasion, assessor.underPolicy(analysis, onTheLine)))
    return only("need_transcript");
  const ours = await withLookUps(byForm, occasion, assessor);
  let findings = assessor.underPolicy(analysis, ours);
  if (awaitsTranscript(occasion, findings)) return only("need_transcript");

  // The judge and the custom handlers can only add to them.
  const opinion = await gatherOpinions(occasion, findings, options.secondOpinion);
  if (opinion === "need_transcript") return only(opinion);
  const all = [...ours, ...opinion.findings];
  if (opinion.findings.length > 0) findings = assessor.underPolicy(analysis, all);
  if (awaitsTranscript(occasion, findings, opinion.note)) return only("need_transcript");

  // What earlier lines took is collected before anything is kept for this one. A copy that cannot be kept may raise a finding.
  const earlier = mayBeSentAgain(occasion, findings) ? undefined : await lookBack(occasion);
  const copies = ours.some(({ atStake }) => atStake) ? await import("./copies/safety-net.ts") : undefined;
  const net = await copies?.keepCopies(occasion, findings, earlier?.twin);
  if (net?.hasGaps) findings = assessor.underPolicy(analysis, all.map(net.raise));

  // A flagged line may still have a pass, and is logged.
  const decided = await decideOn(findings, occasion, assessor);
  const isFlagged = decided.verdict !== "allow";
  const noteOnCopy = net?.note(isFlagged);
  const decision = withNotes({ ...decided, noteOnCopy }, noteOnCopy);
  const settled = isFlagged ? await (await import("./flagged.ts")).settle(decision, occasion) : decision;

  // A line that may run is watched, with a checkpoint unless all that it does is foreseen.
  const isWatched = await lookAhead(occasion, settled, { findings, id: net?.id, twin: earlier?.twin });
  const notes = [...notesAmong(findings), opinion.note, noteProblems(policy.problems)];
  return withNoteOnEarlier(withNotes({ ...settled, isWatched }, ...notes), earlier?.note);
}

/** Judges one line. Every handler, host and command goes through here. */
export const guard = (line: Line, caller: Caller, options: GuardOptions = {}): Promise<Decision> =>
  takeSteps(line, caller, options).catch((error) => {
    if (!isFault(error)) throw error;
    // As a failure of the handler, a fault of ours could let the line run unchecked.
    const analysis = analyse("", contextOf(line, caller));
    return { ...decide(analysis, withFailure([]), () => []), analysis };
  });
