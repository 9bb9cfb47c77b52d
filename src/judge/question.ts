import { attempt } from "../base/attempt.ts";
import { statIfPresent } from "../base/os/files.ts";
import { isAtOrInside } from "../base/paths.ts";
import { analyse } from "../engine/analyse.ts";
import { openProbe, type Probe } from "../facts/probe.ts";
import { targetsOf } from "../facts/targets/find.ts";
import { willCheckpoint } from "../guard/checkpoints/gate.ts";
import { areasOf } from "../guard/checkpoints/scope.ts";
import { withoutPatchContent } from "../guard/secrets/patches.ts";
import { redactRecognised } from "../guard/secrets/redact.ts";
import type { Occasion } from "../guard/types.ts";
import type { Analysis } from "../model/analysis.ts";
import type { Finding } from "../model/finding.ts";
import { type Backend, chooseBackend } from "./backend.ts";
import { sendsScripts } from "./locality.ts";
import { buildPrompt, type Prompt } from "./prompt.ts";
import { filesRunBy } from "./scripts.ts";

export interface Question extends Occasion {
  readonly backend: Backend;
  readonly prompt: Prompt;
  readonly hasScrollback: boolean;
  /** What an answer rests on, though the prompt does not spell it out. It is only ever hashed. */
  readonly grounds: unknown;
}

const LONGEST_LINE = 12_000;

const programsOf = ({ invocations }: Analysis) =>
  invocations.flatMap(({ program, script }) => (program && !script ? program : []));

function redactionHidesProgram(analysis: Analysis): boolean {
  const redacted = redactRecognised(analysis.line);
  if (redacted === analysis.line || analysis.errors.length > 0) return false;
  const shown = new Set(programsOf(analyse(redacted, analysis)));
  return programsOf(analysis).some((program) => !shown.has(program));
}

/** A model that saw only part of a line would pass the rest unseen, so such a line asks. */
export function whyUnreadable(analysis: Analysis): Finding | undefined {
  const ask = (reason: string): Finding => ({ rule: "judge.unreadable", verdict: "ask", reason });
  if (withoutPatchContent(analysis.line, analysis).length > LONGEST_LINE)
    return ask("Too long for the AI judge: over 12,000 characters.");
  return redactionHidesProgram(analysis)
    ? ask("Runs text that looks secret, so the AI judge cannot see it.")
    : undefined;
}

/** Changes whenever the line would run other code, or the same code with other words. */
function stateOfCode(analysis: Analysis): unknown {
  const { invocations, sources, functions } = analysis;
  const unread = filesRunBy(analysis)
    .map(({ path }) => path)
    .filter((path) => !sources.get(path))
    .map((path) => attempt(() => statIfPresent(path)));
  const words = invocations.map(({ args }) => args.map(({ text }) => text));
  return [[...sources], unread.map((file) => [file?.size, file?.mtimeMs]), words, functions];
}

/** Outside a project a checkpoint takes only what the line names, and the model must not count on it. */
function checkpointsProject(occasion: Occasion, ours: readonly Finding[], probe: Probe): boolean {
  const folder = willCheckpoint(occasion, ours) && probe.realPath(occasion.analysis.cwd);
  return !!folder && areasOf(occasion, ours, probe).some(({ root, named }) => !named && isAtOrInside(folder, root));
}

export async function questionOn(
  occasion: Occasion,
  ours: readonly Finding[],
  hasScrollback: boolean,
  modelCommand?: string,
): Promise<Question> {
  const { line, caller, analysis, policy } = occasion;
  const backend = chooseBackend(policy, caller.env, modelCommand);
  const probe = openProbe(caller);
  const targets = await targetsOf({ analysis, patterns: policy.targets, probe });
  const material = {
    ...line,
    analysis,
    targets,
    command: withoutPatchContent(line.command, analysis),
    scrollback: hasScrollback ? line.transcript : undefined,
    sendsScripts: analysis.sources.size > 0 && sendsScripts(policy, backend, caller.env),
    hasCheckpoint: checkpointsProject(occasion, ours, probe),
  };
  const grounds = [targets, stateOfCode(analysis)];
  return { ...occasion, backend, prompt: buildPrompt(material, caller), hasScrollback, grounds };
}
