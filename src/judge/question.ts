import { attempt } from "../base/attempt.ts";
import { statIfPresent } from "../base/os/files.ts";
import { analyse } from "../engine/analyse.ts";
import { codeSources } from "../engine/code.ts";
import { openProbe } from "../facts/probe.ts";
import { targetsOf } from "../facts/targets/find.ts";
import { withoutPatchContent } from "../guard/secrets/patches.ts";
import { redactRecognised } from "../guard/secrets/redact.ts";
import type { Occasion } from "../guard/types.ts";
import type { Analysis } from "../model/analysis.ts";
import type { Finding } from "../model/finding.ts";
import { describeHiddenWork, describeTargets } from "./briefing.ts";
import { pathOf } from "./harmless/plain-code.ts";
import { buildPrompt, type Prompt } from "./prompt.ts";

export interface Question extends Occasion {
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
function stateOfCode({ invocations, sources, functions }: Analysis): unknown {
  const unread = invocations
    .flatMap((invocation) => codeSources(invocation).flatMap((source) => pathOf(source, invocation) ?? []))
    .filter((path) => !sources.get(path))
    .map((path) => attempt(() => statIfPresent(path)));
  const words = invocations.map(({ args }) => args.map(({ text }) => text));
  return [[...sources], unread.map((file) => [file?.size, file?.mtimeMs]), words, functions];
}

export async function questionOn(occasion: Occasion, hasScrollback: boolean): Promise<Question> {
  const { line, caller, analysis, policy } = occasion;
  const targets = await targetsOf({ analysis, patterns: policy.targets, probe: openProbe(caller) });
  const where = { cwd: line.cwd, env: caller.env };
  const material = {
    ...line,
    command: withoutPatchContent(line.command, analysis),
    scrollback: hasScrollback ? line.transcript : undefined,
    targets: describeTargets(targets, where),
    found: describeHiddenWork(analysis, where),
  };
  const grounds = [targets, stateOfCode(analysis)];
  return { ...occasion, prompt: buildPrompt(material, caller), hasScrollback, grounds };
}
