type Table = Record<string, unknown>;

export const isTable = (value: unknown): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);

export const MOST_DEPTH = 16;
const KEYWORDS = new Set(["profile", "verdict", "rule", "id", "backend"]);
const VERBATIM_TABLES = new Set(["headers", "env"]);

const keyword = (value: unknown) => (typeof value === "string" ? value.trim().toLowerCase() : value);

/** `Allow-Only` and `allow_only` are one key. */
export const tidyKey = (key: string): string => key.trim().toLowerCase().replaceAll("-", "_");

/** A dotted key can nest tables deeply enough to overflow the stack. */
function entriesOf(table: Table, depth: number): [string, unknown][] {
  if (depth > MOST_DEPTH) throw new Error("its tables are nested too deeply");
  return Object.entries(table);
}

/** TOML reads an unquoted `git.clean-force` as a table `git`. */
const flatten = (table: Table, depth: number, prefix = ""): [string, unknown][] =>
  entriesOf(table, depth).flatMap(([key, value]): [string, unknown][] => {
    const id = `${prefix}${keyword(key)}`;
    return isTable(value) ? flatten(value, depth + 1, `${id}.`) : [[id.replace(/\.\*$/, ""), keyword(value)]];
  });

function tidyValue(key: string, value: unknown, depth: number): unknown {
  if (Array.isArray(value)) return value.map((item) => tidyValue(key, item, depth));
  if (isTable(value) && key === "rules") return Object.fromEntries(flatten(value, depth));
  if (isTable(value)) return VERBATIM_TABLES.has(key) ? value : tidy(value, depth + 1);
  if (KEYWORDS.has(key)) return keyword(value);
  return typeof value === "string" ? value.trim() : value;
}

/** Evens out letter case and stray spaces, which change nobody's meaning. */
export const tidy = (table: Table, depth = 0): Table =>
  Object.fromEntries(
    entriesOf(table, depth).map(([key, value]) => [tidyKey(key), tidyValue(tidyKey(key), value, depth)]),
  );
