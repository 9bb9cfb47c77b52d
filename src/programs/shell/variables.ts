import { isNamedIn } from "../../base/glob.ts";
import type { Word } from "../../syntax/shell/word.ts";

const LOADERS = [
  ["PATH", "path", "fpath", "cdpath", "CDPATH", "ENV", "BASH_*", "PROMPT_COMMAND"],
  ["PS?", "PROMPT", "RPROMPT", "LD_*", "DYLD_*", "GCONV_PATH", "*_functions", "HOME"],
  ["XDG_CONFIG_HOME", "*PAGER", "GIT_SSH*", "GIT_EXEC*", "GIT_EXTERNAL*", "GIT_CONFIG*", "LESSOPEN", "LESSCLOSE"],
];

const PRESENTATION = [
  ["LANG", "LANGUAGE", "LC_*", "TZ", "TERM", "COLUMNS"],
  ["LINES", "NO_COLOR", "FORCE_COLOR", "CLICOLOR*", "LS_COLORS", "GREP_COLORS"],
  ["TIME_STYLE", "BLOCK_SIZE", "DF_BLOCK_SIZE", "DU_BLOCK_SIZE", "LS_BLOCK_SIZE", "IFS"],
];

const turnsPagerOff = (name: string, value?: Word) => name.endsWith("PAGER") && /^(cat)?$/.test(value?.text ?? "?");

/** Changes which program a name starts, or has a listed program load or start another. */
export const swapsPrograms = (name: string, value?: Word): boolean =>
  isNamedIn(LOADERS, name) && !turnsPagerOff(name, value);

/**
 * Too many variables name an editor, a settings file or a trace file to list them, so this lists the others: those
 * that change how output looks, and the names that programs leave to the shell: those in lower case, or of one letter.
 */
export const isHarmlessVariable = (name: string, value?: Word): boolean =>
  isNamedIn(PRESENTATION, name) ||
  turnsPagerOff(name, value) ||
  (/^(?:[a-z_][a-z\d_]*|[A-Z])$/.test(name) && !swapsPrograms(name));

/** A loop, `${NAME:=value}` and arithmetic set a variable without any command or assignment to show for it. */
const SET_IN_PASSING = /\b(?:for|select)\s{1,20}(\w+)|\$\{(\w+):{0,2}=|[[(,]\s{0,20}(\w{1,40})\s{0,20}=(?!=)/g;

/** Quoted text that bash runs all the same: `a[$(...)]` as a number, and a value expanded as a prompt. */
const EVALUATED = /\w\[[^\]\n]{0,200}(\$\(|`)|@P\}/;

/** Shell syntax that acts though the line's commands do not show it. */
export function findShellTrick(line: string): string | undefined {
  for (const [whole, ...names] of line.matchAll(SET_IN_PASSING)) if (swapsPrograms(names.join(""))) return whole;
  return EVALUATED.exec(line)?.[0];
}
