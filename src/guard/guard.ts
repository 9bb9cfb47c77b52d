import { analyse } from "../engine/analyse.ts";
import { decide } from "../engine/decide.ts";
import { addFacts } from "../facts/add-facts.ts";
import type { Caller } from "../model/caller.ts";
import type { Context } from "../model/context.ts";
import { loadPolicy } from "../policy/load.ts";
import { withProfile } from "../policy/policy.ts";
import { noteProblems } from "../policy/problem.ts";
import { assessorFor } from "./assess.ts";
import { isObjection, withNotes } from "./notes.ts";
import { askSecondOpinion } from "./second-opinion.ts";
import type { Decision, GuardOptions, Line } from "./types.ts";

/** A shell or an agent runs the line here, with the caller's own variables, unless its host knows better. */
function contextOf({ command, operations, transcript, ...told }: Line, { audience, places, env }: Caller): Context {
  const assumed: Partial<Context> =
    audience === "terminal" ? {} : { runs: told.cwd ? "here" : undefined, variables: env };
  return { ...assumed, ...told, home: places.home };
}

const isPassword = async ({ command, transcript }: Line) =>
  transcript && (await import("./secrets/password-prompt.ts")).isCertainlyPassword(command, transcript);

/** Judges one line. Every handler, host and command goes through here. */
export async function guard(line: Line, caller: Caller, options: GuardOptions = {}): Promise<Decision> {
  const policy = withProfile(options.policy ?? (await loadPolicy(caller.places, line.cwd)), caller.profile);
  const { risks, underPolicy } = await assessorFor(policy, caller);
  const analysis = analyse(line, contextOf(line, caller));
  if (await isPassword(line)) return { verdict: "allow", findings: [], analysis };
  const openProbe = async () => (await import("../facts/probe.ts")).openProbe(caller);
  let findings = underPolicy(analysis, await addFacts(analysis, risks(analysis), risks, openProbe));
  let note = findings.find(({ rule }) => rule === "pattern.note")?.reason;

  if (options.secondOpinion && !findings.some(isObjection)) {
    const opinion = await askSecondOpinion(options.secondOpinion, analysis, policy, caller);
    if (opinion === "need_transcript") return { verdict: opinion, findings: [], analysis };
    ({ findings, note } = opinion);
  }

  let decision: Decision = { ...decide(analysis, findings, (other) => underPolicy(other, risks(other))), analysis };
  const spared = decision.verdict === "allow" ? findings.find((finding) => finding.spared)?.spared : undefined;
  // Nothing is said or kept of a line until the transcript has shown that it is no password.
  const mayBeHidden = caller.hasScrollback && line.transcript === undefined;
  if (mayBeHidden && (decision.verdict !== "allow" || spared || note)) {
    return { verdict: "need_transcript", findings: [], analysis };
  }
  if (decision.verdict !== "allow") {
    const { settle } = await import("./flagged.ts");
    // A fault from here on must not become the handler's, which could allow the line.
    decision = await settle(decision, line, caller, policy).catch(() => decision);
  }
  return withNotes(decision, spared, note, noteProblems(policy.problems));
}
