// Takes apart what a parser has made of a file that users write, and that may have any shape.

/** What lies under these keys in a parsed file. */
export const at = (data: unknown, ...keys: readonly string[]): unknown =>
  keys.reduce((inner, key) => (inner as Record<string, unknown> | null | undefined)?.[key], data);

export function textAt(data: unknown, ...keys: readonly string[]): string | undefined {
  const value = at(data, ...keys);
  return (typeof value === "string" && value) || undefined;
}

export function listAt(data: unknown, ...keys: readonly string[]): readonly unknown[] {
  const value = at(data, ...keys);
  return Array.isArray(value) ? value : [];
}
