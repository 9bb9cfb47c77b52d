// The other end of install/shell/*. The snippets only pass text and read an exit code; the prompt is written once, here.
import type { Exchange } from "@secondlook/protocol/stdio";
import type { Places } from "../../base/os/places.ts";
import type { Line } from "../../guard/types.ts";
import type { Caller } from "../../model/caller.ts";
import type { Finding } from "../../model/finding.ts";
import type { ShellName } from "../names.ts";
import { noteForShell, ruleKeyOf, wasAskedAbout } from "../terminal/answered.ts";
import { shellProgress } from "../terminal/shell-progress.ts";
import type { Answer, FinalAnswer, LineJudge } from "../types.ts";
import { asShellWillRun, lineOf, suggestionFor } from "./line.ts";
import { readRequest } from "./request.ts";
import { lookAfterLine, seatOf } from "./seat.ts";

/** 0 is a silent pass. Codes that a crash could give mean nothing here, so a crash cannot lock the shell. */
const EXIT_CODES = { run: 10, always: 10, cancel: 11, suggestion: 12 } as const;
/** Added to the code of a line that runs, if the shell is to call again at its next prompt. */
const WATCHED = 20;

/** Changes when a further line of a command adds a risk. */
const summary = ({ verdict, findings, message }: FinalAnswer) =>
  JSON.stringify([verdict, message, findings?.map(({ rule, detail }) => [rule, detail])]);

/** The line runs even if the answer cannot be saved. */
async function saveAlways(places: Places, { always = [] }: FinalAnswer): Promise<string> {
  const { addExceptions } = await import("../../policy/add-exceptions.ts");
  return addExceptions(places, always).then(
    (path) => `This line may now always run in this folder. To take that back, remove it from ${path}.`,
    (error) => `It runs this once, but the answer was not saved: ${(error as Error).message}`,
  );
}

export function shellExchange(
  shell: ShellName,
  base: Caller,
  judge: LineJudge,
  failure: (error: unknown, line: Line | undefined) => Answer,
): Omit<Exchange, "deadline"> {
  const { places } = base;
  let request = readRequest("");
  const text = () => request.earlier + request.typed;
  const hooksNote = () => noteForShell(places, request.shell.get("pid"), request.shell.get("bytes-read"));
  /** The terminal's hook asks when a statement is whole. Were we to ask at an earlier line, both would ask. */
  const awaitsRest = () => shell !== "fish" && shellProgress(text()).runs === "" && hooksNote()?.open.length;

  function wasAnswered(finding: Finding): boolean {
    const note = finding.verdict === "allow" ? undefined : hooksNote();
    if (!note) return false;
    return wasAskedAbout(places, text(), finding, note) || note.asked.includes(ruleKeyOf(finding));
  }

  async function show(answer: FinalAnswer): Promise<{ stdout: string; exitCode: number }> {
    const isSilent = (answer.verdict === "allow" && !answer.message) || summary(answer) === request.accepted;
    if (isSilent) return { stdout: "", exitCode: 0 };
    const { choose, showNote } = await import("./prompt.ts");
    const columns = Number(request.shell.get("columns"));
    if (answer.verdict === "allow") {
      showNote(answer.message ?? "", columns);
      return { stdout: summary(answer), exitCode: EXIT_CODES.run };
    }
    const suggestion = suggestionFor(request, shell, answer.suggestion);
    const choice = await choose(asShellWillRun(request), { ...answer, suggestion }, columns);
    if (choice === "always") showNote(await saveAlways(places, answer), columns);
    const stdout = { run: summary(answer), always: "", cancel: "", suggestion: suggestion ?? "" }[choice];
    return { stdout, exitCode: EXIT_CODES[choice] };
  }

  let line: Line | undefined;
  return {
    async answer(input) {
      request = readRequest(new TextDecoder().decode(input));
      if (awaitsRest()) return { stdout: "" };
      line = lineOf(request, shell);
      const caller = { ...base, wasAnswered, seat: seatOf(request.shell.get("pid")) };
      const answer = (await judge(line, caller)) as FinalAnswer;
      const reply = await show(answer);
      if (!answer.isWatched) return reply;
      if (reply.exitCode <= EXIT_CODES.run) {
        return request.shell.has("looks-again") ? { ...reply, exitCode: reply.exitCode + WATCHED } : reply;
      }
      // A cancelled line is over, unless its earlier lines may still run.
      const note = request.earlier ? "" : await lookAfterLine(caller, "cancelled");
      return { ...reply, stderr: note && `\r\n${note.trimEnd()}` };
    },
    fail: (error) => show(failure(error, line) as FinalAnswer),
  };
}
