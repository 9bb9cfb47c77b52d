const LONGEST_PATTERN = 24;

/** A shell pattern as a regular expression, set into `around` in place of its `%`. */
export function patternExpression(pattern: string, around: string, flags = "", star = ".*"): RegExp | undefined {
  const source = pattern.replace(/\[([!^]?)([\w-]+)\]|\*+|\W/g, (piece, not, set) => {
    if (set) return `[${not ? "^" : ""}${set}]`;
    return piece.startsWith("*") ? star : piece === "?" ? "." : `\\${piece}`;
  });
  try {
    return new RegExp(around.split("%").join(source), flags);
  } catch {
    // A range that runs backwards.
    return undefined;
  }
}

/** The first of these short names that a shell pattern matches. */
export function findMatch(pattern: string, names: readonly string[]): string | undefined {
  const expression = pattern.length > LONGEST_PATTERN ? undefined : patternExpression(pattern, "^%$");
  return names.find((name) => expression?.test(name));
}
