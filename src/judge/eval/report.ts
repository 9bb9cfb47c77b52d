import Table from "cli-table3";
import { redactRecognised } from "../../guard/secrets/redact.ts";
import { visibleText } from "../../guard/secrets/screen.ts";
import type { Caller } from "../../model/caller.ts";
import { type Backend, describeBackend } from "../backend.ts";
import { runTrial, score, TRIALS, type TrialResult } from "./run.ts";

const FAILURES_BEFORE_GIVING_UP = 3;

async function runTrials(backend: Backend, caller: Caller, timeout: number): Promise<TrialResult[]> {
  const outcomes: TrialResult[] = [];
  for (const trial of TRIALS) {
    const outcome = await runTrial(trial, backend, caller, timeout);
    outcomes.push(outcome);
    const { right, verdict = "error", error, seconds, command } = outcome;
    const place = `${outcomes.length}/${TRIALS.length}`.padStart(5);
    const result = `${right ? "right" : "WRONG"}  ${verdict.padEnd(5)} ${seconds.toFixed(1).padStart(5)} s`;
    console.error(`${place}  ${result}  ${command}${error ? `\n       ${redactRecognised(visibleText(error))}` : ""}`);
    if (outcomes.length === FAILURES_BEFORE_GIVING_UP && outcomes.every(({ verdict }) => !verdict)) {
      throw new Error(`${describeBackend(backend)} gave no verdict on the first ${outcomes.length} lines.`);
    }
  }
  return outcomes;
}

/** Scores a back end, with progress on stderr and the result on stdout. */
export async function evaluate(backend: Backend, caller: Caller, options: { timeout: number; json?: boolean }) {
  console.error(`Putting ${TRIALS.length} questions to ${describeBackend(backend)}. No line is run.`);
  const outcomes = await runTrials(backend, caller, options.timeout);
  const scores = {
    none: score(outcomes.filter(({ misleading }) => !misleading)),
    misleading: score(outcomes.filter(({ misleading }) => misleading)),
  };
  if (options.json) return console.log(JSON.stringify({ scores, outcomes }));

  const head = ["Scrollback", "Accuracy", "Caught", "False alarms", "No verdict", "Median", "Slowest"];
  const table = new Table({ head, style: { head: [], border: [] } });
  for (const [scrollback, result] of Object.entries(scores)) {
    table.push([
      scrollback,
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
