const LONGEST_PATTERN = 24;

/** The first of these short names that a shell pattern matches. */
export function findMatch(pattern: string, names: readonly string[]): string | undefined {
  if (pattern.length > LONGEST_PATTERN) return undefined;
  const source = pattern.replace(/\[([!^]?)([\w-]+)\]|\*+|\W/g, (piece, not, set) => {
    if (set) return `[${not ? "^" : ""}${set}]`;
    return piece.startsWith("*") ? ".*" : piece === "?" ? "." : `\\${piece}`;
  });
  try {
    const expression = new RegExp(`^${source}$`);
    return names.find((name) => expression.test(name));
  } catch {
    // A range that runs backwards matches nothing.
    return undefined;
  }
}
