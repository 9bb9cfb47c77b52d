import type { Word } from "../../syntax/shell/word.ts";

const LOADER =
  /^(PATH|[fc]?d?path|CDPATH|ENV|BASH_\w+|PROMPT_COMMAND|PS\d|R?PROMPT|(LD|DYLD)_\w+|GCONV_PATH|\w+_functions|HOME|XDG_CONFIG_HOME|\w*PAGER|GIT_(SSH|EXEC|EXTERNAL|CONFIG)\w*|LESS(OPEN|CLOSE))$/;

const PRESENTATION =
  /^(LANG|LANGUAGE|LC_[A-Z]+|TZ|TERM|COLUMNS|LINES|(NO|FORCE)_COLOR|CLICOLOR\w*|(LS|GREP)_COLORS|TIME_STYLE|(DF_|DU_|LS_)?BLOCK_SIZE|IFS|[A-Z])$/;

const turnsPagerOff = (name: string, value?: Word) => name.endsWith("PAGER") && /^(cat)?$/.test(value?.text ?? "?");

/** Changes which program a name starts, or has a listed program load or start another. */
export const swapsPrograms = (name: string, value?: Word): boolean => LOADER.test(name) && !turnsPagerOff(name, value);

/**
 * Too many variables name an editor, a settings file or a trace file to list them, so this lists the others: those
 * that change how output looks, and the lower-case names that programs leave to the shell.
 */
export const isHarmlessVariable = (name: string, value?: Word): boolean =>
  PRESENTATION.test(name) || turnsPagerOff(name, value) || (/^[a-z_][a-z\d_]*$/.test(name) && !swapsPrograms(name));

/** A loop, `${NAME:=value}` and arithmetic set a variable without any command or assignment to show for it. */
const SET_IN_PASSING = /\b(?:for|select)\s{1,20}(\w+)|\$\{(\w+):{0,2}=|[[(,]\s{0,20}(\w{1,40})\s{0,20}=(?!=)/g;

/** Quoted text that bash runs all the same: `a[$(...)]` as a number, and a value expanded as a prompt. */
const EVALUATED = /\w\[[^\]\n]{0,200}(\$\(|`)|@P\}/;

/** Shell syntax that acts though the line's commands do not show it. */
export function findShellTrick(line: string): string | undefined {
  for (const [whole, ...names] of line.matchAll(SET_IN_PASSING)) if (swapsPrograms(names.join(""))) return whole;
  return EVALUATED.exec(line)?.[0];
}
