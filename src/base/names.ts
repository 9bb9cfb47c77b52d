// A handler starts on every Enter and meets a few names, so searching lists costs less than indexing them would.

const isBoundary = (character: string) => character <= " " || character === "|";

/** Whether a list such as `"rm|unlink shred"` holds a name. */
export function lists(names: string, name: string): boolean {
  for (let at = name ? names.indexOf(name) : -1; at >= 0; at = names.indexOf(name, at + 1)) {
    if (isBoundary(names.charAt(at - 1)) && isBoundary(names.charAt(at + name.length))) return !/[\s|]/.test(name);
  }
  return false;
}

/** A long list of names, written with only white space between them. */
export const words = (list: string): string[] => list.trim().split(/\s+/);
