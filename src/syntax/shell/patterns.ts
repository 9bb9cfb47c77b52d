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
