import { remembered } from "./memory.ts";

// A handler starts on every Enter and meets a few names, so searching lists costs less than indexing them would.

const isBoundary = (character: string) => character <= " " || character === "|";

/** Whether a list such as `"rm|unlink shred"` holds a name. */
export function lists(names: string, name: string): boolean {
  for (let at = name ? names.indexOf(name) : -1; at >= 0; at = names.indexOf(name, at + 1)) {
    if (isBoundary(names.charAt(at - 1)) && isBoundary(names.charAt(at + name.length))) return !/[\s|]/.test(name);
  }
  return false;
}

/** Looks a program up in tables whose keys may list several: `{ "rm|unlink": ... }`. They are built on first use. */
export function byProgram<Entry>(...builders: (() => Record<string, Entry>)[]): (name: string) => Entry | undefined {
  let tables: Record<string, Entry>[] | undefined;
  return remembered((name) => {
    tables ??= builders.map((build) => build());
    for (const table of tables) for (const names in table) if (lists(names, name)) return table[names];
    return undefined;
  });
}

/** A long list of names, written with only white space between them. */
export const words = (list: string): string[] => list.trim().split(/\s+/);
