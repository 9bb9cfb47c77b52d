// The other end of install/shell/*. The snippets only pass text and read an exit code; the prompt is written once, here.

import type { ShellName } from "../names.ts";
import type { Adapter, FinalAnswer } from "../types.ts";
import { asShellWillRun } from "./expand.ts";
import { choose, showNote } from "./prompt.ts";

/** 0 is a silent pass. Codes that a crash could give mean nothing here, so a crash cannot lock the shell. */
const EXIT_CODES = { run: 10, cancel: 11, suggestion: 12 } as const;

/** Changes when a further line of a command adds a risk. */
const summary = ({ verdict, findings, message }: FinalAnswer) =>
  JSON.stringify([verdict, message, findings?.map(({ rule, detail }) => [rule, detail])]);

/**
 * The input's fields end in NUL, and all but the first are optional: the text in the editor; the command's earlier
 * lines; what stdout held when the person chose to run one of those; then the name and the text of each alias.
 */
export function shellAdapter(shell: ShellName): Adapter {
  let [command, earlier, accepted] = ["", "", ""];
  return {
    read(input) {
      const [typed = "", before = "", answered = "", ...aliases] = input.split("\0");
      [command, earlier, accepted] = [asShellWillRun(before + typed, shell, aliases), before, answered];
      return { command, cwd: process.env.PWD ?? "" };
    },
    async write(answer) {
      if (answer.verdict === "allow" && !answer.message) return { stdout: "" };
      if (summary(answer) === accepted) return { stdout: "" };
      if (answer.verdict === "allow") {
        showNote(answer);
        return { stdout: summary(answer), exitCode: EXIT_CODES.run };
      }
      // A suggestion replaces the whole command, and the shell cannot take earlier lines back.
      const suggestion = earlier ? undefined : answer.suggestion;
      const choice = await choose(command, { ...answer, suggestion });
      const stdout = { run: summary(answer), cancel: "", suggestion: suggestion ?? "" }[choice];
      return { stdout, exitCode: EXIT_CODES[choice] };
    },
  };
}
