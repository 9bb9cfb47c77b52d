import type { Collector, FileTool } from "../../model/collector.ts";
import { parseOptions } from "../../syntax/options.ts";
import type { Word } from "../../syntax/shell/word.ts";

/** Backslashes separate folders here, so the path comes from the word as typed. A drive's top counts as `/`. */
function windowsPath(word: Word, { around }: Collector): Word {
  if (!/^["']?(?:[a-z]:|[.~]+\\)/i.test(word.source)) return word;
  const path = word.source.replace(/["']/g, "").replaceAll("\\", "/");
  return around.holes.word(path.replace(/^[a-z]:/i, "/").replace(/^~/, around.home), path.includes("*"));
}

const removeItem: FileTool = (args, does) => {
  const { flags, operands } = parseOptions(args, "ErrorAction|EA= Filter= Include= Exclude=", { singleDash: true });
  const has = (pattern: RegExp) => flags.all.some(({ spelling }) => pattern.test(spelling));
  if (!has(/^whatif$/i)) for (const word of operands) does.delete(windowsPath(word, does), has(/^r(?:ec\w*)?$/i));
};

const removeWithSwitches: FileTool = (args, does) => {
  const isSwitch = ({ text }: Word) => /^\/[a-z]$/i.test(text);
  if (!args.some(({ text }) => /^\/s$/i.test(text))) return;
  for (const word of args) if (!isSwitch(word)) does.delete(windowsPath(word, does), true);
};

/** Some agents send PowerShell and cmd lines. Their simple commands parse as shell. */
export const windowsTools = (): Record<string, FileTool> => ({
  "Remove-Item|remove-item": removeItem,
  "rd|rmdir|del": removeWithSwitches,
});
