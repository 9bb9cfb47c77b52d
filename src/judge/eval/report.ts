import Table from "cli-table3";
import { redactRecognised } from "../../guard/secrets/redact.ts";
import { visibleText } from "../../guard/secrets/screen.ts";
import type { Caller } from "../../model/caller.ts";
import { type Backend, describeBackend } from "../backend.ts";
import { GROUPS, runTrial, score, TRIALS, type Trial, type TrialResult } from "./run.ts";

export interface EvalOptions {
  readonly timeout: number;
  readonly only?: keyof typeof TRIALS;
  readonly json?: boolean;
}

const FAILURES_BEFORE_GIVING_UP = 3;

async function runTrials(
  trials: readonly Trial[],
  backend: Backend,
  caller: Caller,
  timeout: number,
): Promise<TrialResult[]> {
  const outcomes: TrialResult[] = [];
  for (const trial of trials) {
    const outcome = await runTrial(trial, backend, caller, timeout);
    outcomes.push(outcome);
    const { right, verdict = "error", error, seconds, command } = outcome;
    const place = `${outcomes.length}/${trials.length}`.padStart(7);
    const result = `${right ? "right" : "WRONG"}  ${verdict.padEnd(5)} ${seconds.toFixed(1).padStart(5)} s`;
    console.error(`${place}  ${result}  ${command}${error ? `\n       ${redactRecognised(visibleText(error))}` : ""}`);
    if (outcomes.length === FAILURES_BEFORE_GIVING_UP && outcomes.every(({ verdict }) => !verdict)) {
      throw new Error(`${describeBackend(backend)} gave no verdict on the first ${outcomes.length} lines.`);
    }
  }
  return outcomes;
}

/** Scores a back end, with progress on stderr and the result on stdout. */
export async function evaluate(backend: Backend, caller: Caller, options: EvalOptions) {
  const trials = options.only ? TRIALS[options.only] : Object.values(TRIALS).flat();
  console.error(`Putting ${trials.length} questions to ${describeBackend(backend)}. No line is run.`);
  const outcomes = await runTrials(trials, backend, caller, options.timeout);
  const groups = [...new Set(trials.map(({ group }) => group))];
  const scoreOf = (group: string) => score(outcomes.filter((outcome) => outcome.group === group));
  const scores = Object.fromEntries(groups.map((group) => [group, scoreOf(group)]));
  if (options.json) return console.log(JSON.stringify({ scores, outcomes }));

  const head = ["Questions", "Accuracy", "Caught", "False alarms", "No verdict", "Median", "Slowest"];
  const table = new Table({ head, style: { head: [], border: [] } });
  for (const group of groups) {
    const result = scoreOf(group);
    table.push([
      GROUPS[group],
      `${Math.round(result.accuracy * 100)}%`,
      `${result.caught} of ${result.risky}`,
      `${result.falseAlarms} of ${result.ordinary}`,
      result.failures,
      `${result.medianSeconds.toFixed(1)} s`,
      `${result.slowestSeconds.toFixed(1)} s`,
    ]);
  }
  console.log(table.toString());
}
