import type { Frame } from "./frame.ts";
import { parseFragments } from "./parse.ts";
import { fromZsh } from "./zsh.ts";

/** The most lines of a function that is judged as if it were typed. */
const LONGEST_SHORTCUT = 30;

/** Rules know these names as programs, but people and scripts also give them to their own functions. */
export const CLEAN_UP_NAMES = ["shutdown", "halt", "reboot", "poweroff", "wipe", "scrub"];

const parses = (source: string | undefined): source is string =>
  source !== undefined && !parseFragments(source).next().value?.script.errors?.length;

/**
 * Defines the functions that the shell has before the line, given each one's source by its name. A short one is a
 * shortcut, as an alias is. A long one, such as `nvm`, is a script, with many branches that one call never takes.
 */
export function defineOwnFunctions(sources: Readonly<Record<string, string>>, frame: Frame): void {
  for (const [name, own] of Object.entries(sources)) {
    // One that cannot be read is still not the program of its name.
    const unread = CLEAN_UP_NAMES.includes(name) ? `${name}() { :; }` : undefined;
    const source = [own, fromZsh(own, true), unread].find(parses);
    const isLong = own.split("\n").length > LONGEST_SHORTCUT;
    const script = isLong ? ({ name: `the function ${name}`, depth: 1, reach: "certain" } as const) : undefined;
    if (source) frame.walk.run(source, { ...frame, script, offset: undefined });
  }
}
