import type { Collector } from "../../model/collector.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import type { Word } from "../../syntax/shell/word.ts";

// Some agents send PowerShell and cmd lines. Their simple commands parse as shell.

/** Backslashes separate folders here, so the path comes from the word as typed. A drive's top counts as `/`. */
function windowsPath(word: Word, { around }: Collector): Word {
  if (!/^["']?(?:[a-z]:|[.~]+\\)/i.test(word.source)) return word;
  const path = word.source.replace(/["']/g, "").replaceAll("\\", "/");
  return around.holes.word(path.replace(/^[a-z]:/i, "/").replace(/^~/, around.home), path.includes("*"));
}

/** cmd's `rd /s` and `del /s`. Tells whether the call is one. */
export function removeWithSwitches({ invocation: { args } }: Call, does: Collector): boolean {
  if (!args.some(({ text }) => /^\/s$/i.test(text))) return false;
  for (const word of args) if (!/^\/[a-z]$/i.test(word.text)) does.delete(windowsPath(word, does), true);
  return true;
}

export default [
  program({
    names: ["Remove-Item", "remove-item"],
    options: "ErrorAction|EA= Filter= Include= Exclude=",
    style: { singleDash: true },
    effects({ flags, operands }, does) {
      const has = (pattern: RegExp) => flags.all.some(({ spelling }) => pattern.test(spelling));
      if (!has(/^whatif$/i)) for (const word of operands) does.delete(windowsPath(word, does), has(/^r(?:ec\w*)?$/i));
    },
  }),
  program({ names: ["rd", "del"], effects: removeWithSwitches }),
];
