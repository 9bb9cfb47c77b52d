/** Matches a whole sequence against parts of which some are stars. Never worse than the product of their lengths. */
function matchesSequence<Item>(
  parts: ArrayLike<Item>,
  items: ArrayLike<Item>,
  star: Item,
  same: (part: Item, item: Item) => boolean,
): boolean {
  let [part, item, lastStar, resumeAt] = [0, 0, -1, 0];
  while (item < items.length) {
    if (parts[part] === star) [lastStar, resumeAt] = [part++, item];
    else if (part < parts.length && same(parts[part] as Item, items[item] as Item)) [part, item] = [part + 1, item + 1];
    else if (lastStar >= 0) [part, item] = [lastStar + 1, ++resumeAt];
    else return false;
  }
  while (parts[part] === star) part++;
  return part === parts.length;
}

// Glob libraries compile to regexes that backtrack, and these patterns may come from a stranger's repository.

/** `*` is any text and `?` any character. */
export const matchesName = (pattern: string, name: string): boolean =>
  matchesSequence(pattern, name, "*", (wanted, found) => wanted === "?" || wanted === found);

/** The same for a name typed in a shell, where `[a-z]` is taken for any character and a leading dot must be typed. */
export const globMatches = (glob: string, name: string): boolean =>
  (glob.startsWith(".") || !name.startsWith(".")) && matchesName(glob.replace(/\[[^\]]{1,100}\]\]?/g, "?"), name);

export const namesOf = (path: string): string[] => path.split("/").filter(Boolean);

/** Is the path one that the pattern names, or inside one? `**` stands for any number of folders. */
export const isUnder = (pattern: string, path: string, same = matchesName): boolean =>
  matchesSequence([...namesOf(pattern), "**"], namesOf(path), "**", same);
