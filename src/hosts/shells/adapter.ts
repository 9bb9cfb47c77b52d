// The other end of install/shell/*. The snippets only pass text and read an exit code; the prompt is written once, here.
import type { Places } from "../../base/os/places.ts";
import type { ShellName } from "../names.ts";
import { noteForShell, ruleKeyOf, wasAskedAbout } from "../terminal/answered.ts";
import { shellProgress } from "../terminal/shell-progress.ts";
import type { Adapter, FinalAnswer } from "../types.ts";
import { asShellWillRun, lineOf, suggestionFor } from "./line.ts";
import { readRequest } from "./request.ts";

/** 0 is a silent pass. Codes that a crash could give mean nothing here, so a crash cannot lock the shell. */
const EXIT_CODES = { run: 10, always: 10, cancel: 11, suggestion: 12 } as const;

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

export function shellAdapter(shell: ShellName, places: Places): Adapter {
  let request = readRequest("");
  const text = () => request.earlier + request.typed;
  const hooksNote = () => noteForShell(places, request.shell.get("pid"), request.shell.get("bytes-read"));
  /** The terminal's hook asks when a statement is whole. Were we to ask at an earlier line, both would ask. */
  const awaitsRest = () => shell !== "fish" && shellProgress(text()).runs === "" && hooksNote()?.open.length;
  return {
    read(input) {
      request = readRequest(input);
      return awaitsRest() ? undefined : lineOf(request, shell);
    },
    wasAnswered(finding) {
      const note = finding.verdict === "allow" ? undefined : hooksNote();
      return (
        note !== undefined && (wasAskedAbout(places, text(), finding, note) || note.asked.includes(ruleKeyOf(finding)))
      );
    },
    async write(answer) {
      if (answer.verdict === "allow" && !answer.message) return { stdout: "" };
      if (summary(answer) === request.accepted) return { stdout: "" };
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
    },
  };
}
