import { createReadStream, statSync } from "node:fs";
import { Presets, SingleBar } from "cli-progress";
import { errorCode } from "../../base/os/files.ts";
import { analyse } from "../../engine/analyse.ts";
import { assessorFor } from "../../guard/assess.ts";
import { WITHHELD } from "../../guard/log/record.ts";
import { isObjection } from "../../guard/notes.ts";
import { mayBePassword } from "../../guard/passwords.ts";
import { redact, redactQuoting } from "../../guard/secrets/redact.ts";
import { isCacheAt } from "../../model/caches.ts";
import type { Caller } from "../../model/caller.ts";
import type { Effect } from "../../model/effect.ts";
import { loadPolicy } from "../../policy/load.ts";
import { withProfile } from "../../policy/policy.ts";
import { describeProblem } from "../../policy/problem.ts";
import { describeReplay, type FlaggedLine } from "./describe.ts";
import { type HistoryFormat, readHistory } from "./history.ts";

export interface ReplayOptions {
  readonly format?: HistoryFormat;
  readonly all?: boolean;
  readonly json?: boolean;
}

/** Histories repeat themselves, so silent lines are remembered, up to this much text. */
const MOST_REMEMBERED = 2 ** 21;

type Silence = "silent" | "may-copy";

function mayTakeFiles(effect: Effect): boolean {
  const takes = effect.kind === "delete" || (effect.kind === "write" && effect.mode !== "append");
  return (
    takes &&
    !["/dev/", "/tmp/"].some((folder) => effect.target.word.text.startsWith(folder)) &&
    !isCacheAt(effect.target)
  );
}

/**
 * A history does not say where a line was typed, and today's disk is not the one that it met. So each is judged by its
 * form alone: with no folder, no project's policy, no look-ups and no copies.
 */
async function formJudge(caller: Caller): Promise<(command: string) => FlaggedLine | Silence> {
  const policy = withProfile(await loadPolicy(caller.places, ""), caller.profile);
  for (const problem of policy.problems) console.error(`Policy mistake: ${describeProblem(problem)}`);
  const { risks, underPolicy } = await assessorFor({ ...policy, sandbox: undefined }, caller);
  return (command) => {
    const analysis = analyse(command, { cwd: "", home: caller.places.home });
    const findings = underPolicy(analysis, risks(analysis)).filter(isObjection);
    const finding = findings.find(({ verdict }) => verdict === "block") ?? findings[0];
    if (!finding) return policy.undo && analysis.effects.some(mayTakeFiles) ? "may-copy" : "silent";
    const { rule, verdict, reason } = finding;
    // People type passwords at the shell's prompt by mistake.
    if (mayBePassword(analysis, findings, caller)) return { rule, verdict, count: 0, ...WITHHELD };
    return { rule, verdict, count: 0, command: redact(command), reason: redactQuoting(reason, command) };
  };
}

/** Holds the flagged lines, and never the whole history. */
async function replay(history: AsyncIterable<string[]>, caller: Caller) {
  const judge = await formJudge(caller);
  const flagged = new Map<string, FlaggedLine>();
  const silent = new Map<string, Silence>();
  let [lines, mayCopy, remembered] = [0, 0, 0];
  for await (const commands of history) {
    lines += commands.length;
    for (const command of commands) {
      const line = silent.get(command) ?? flagged.get(command) ?? judge(command);
      if (line === "may-copy") mayCopy++;
      if (typeof line === "object") flagged.set(command, { ...line, count: line.count + 1 });
      else if (remembered < MOST_REMEMBERED && !silent.has(command)) {
        silent.set(command, line);
        remembered += command.length;
      }
    }
  }
  return { lines, mayCopy, flagged: [...flagged.values()] };
}

/** A file has a progress bar. A pipe has no known end. */
async function* chunksOf(file: string): AsyncGenerator<Buffer> {
  const bar = new SingleBar({ format: "{bar} {percentage}%", clearOnComplete: true }, Presets.shades_classic);
  try {
    const size = file === "-" ? 0 : statSync(file).size;
    if (size > 0) bar.start(size, 0);
    for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
      yield chunk;
      bar.increment(chunk.length);
    }
  } catch (error) {
    const cause = (error as Error).message.replace(/^\w+: |,.*/g, "");
    throw new Error(`cannot read ${file}: ${errorCode(error) === "EISDIR" ? "it is a folder" : cause}`);
  } finally {
    bar.stop();
  }
}

export async function replayFile(file: string, caller: Caller, { format, all, json }: ReplayOptions): Promise<void> {
  const { mayCopy, ...result } = await replay(readHistory(chunksOf(file), file, format), caller);
  console.log(json ? JSON.stringify(result) : describeReplay(result.lines, result.flagged, mayCopy, all));
}
