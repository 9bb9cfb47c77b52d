import { readFileSync } from "node:fs";
import { Presets, SingleBar } from "cli-progress";
import { analyse } from "../../engine/analyse.ts";
import { assessorFor } from "../../guard/assess.ts";
import { WITHHELD } from "../../guard/log/record.ts";
import { isObjection } from "../../guard/notes.ts";
import { mayBePassword } from "../../guard/passwords.ts";
import { redact } from "../../guard/secrets/redact.ts";
import type { Caller } from "../../model/caller.ts";
import { loadPolicy } from "../../policy/load.ts";
import { withProfile } from "../../policy/policy.ts";
import { describeProblem } from "../../policy/problem.ts";
import { describeReplay, type FlaggedLine } from "./describe.ts";
import { guessFormat, type HistoryFormat, readHistory } from "./history.ts";

export interface ReplayOptions {
  readonly format?: HistoryFormat;
  readonly all?: boolean;
  readonly json?: boolean;
}

function countEach(commands: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const command of commands) counts.set(command, (counts.get(command) ?? 0) + 1);
  return counts;
}

/** A history does not say where each line was typed, so there is no folder, no project's policy and no look at the disk. */
export async function replay(
  commands: readonly string[],
  caller: Caller,
  onProgress?: (done: number) => void,
): Promise<FlaggedLine[]> {
  const policy = withProfile(await loadPolicy(caller.places, ""), caller.profile);
  for (const problem of policy.problems) console.error(`Policy mistake: ${describeProblem(problem)}`);
  const { risks, underPolicy } = await assessorFor({ ...policy, sandbox: undefined }, caller);
  const flagged: FlaggedLine[] = [];
  let done = 0;
  for (const [command, count] of countEach(commands)) {
    const analysis = analyse(command, { cwd: "", home: caller.places.home });
    const findings = underPolicy(analysis, risks(analysis)).filter(isObjection);
    const finding = findings.find(({ verdict }) => verdict === "block") ?? findings[0];
    if (finding) {
      const { rule, verdict, reason } = finding;
      // People type passwords at the shell's prompt by mistake.
      const isSecret = mayBePassword(analysis, findings, caller);
      const text = isSecret ? WITHHELD : { command: redact(command), reason: redact(reason) };
      flagged.push({ rule, verdict, count, ...text });
    }
    done += count;
    onProgress?.(done);
  }
  return flagged;
}

function readFile(file: string): Buffer {
  try {
    return readFileSync(file === "-" ? 0 : file);
  } catch (error) {
    throw new Error(`cannot read ${file}: ${(error as Error).message.replace(/^\w+: |,.*/g, "")}`);
  }
}

export async function replayFile(file: string, caller: Caller, { format, all, json }: ReplayOptions): Promise<void> {
  const bytes = readFile(file);
  const commands = readHistory(bytes, format ?? guessFormat(bytes, file));
  const bar = new SingleBar({ format: "{bar} {value}/{total} lines", clearOnComplete: true }, Presets.shades_classic);
  bar.start(commands.length, 0);
  const flagged = await replay(commands, caller, (done) => bar.update(done)).finally(() => bar.stop());
  console.log(
    json ? JSON.stringify({ lines: commands.length, flagged }) : describeReplay(commands.length, flagged, all),
  );
}
