type Table = Record<string, unknown>;

export const isTable = (value: unknown): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);

const KEYWORDS = new Set(["profile", "verdict", "rule", "id"]);
const VERBATIM_TABLES = new Set(["headers", "env"]);

const keyword = (value: unknown) => (typeof value === "string" ? value.trim().toLowerCase() : value);

/** `Allow-Only` and `allow_only` are one key. */
export const tidyKey = (key: string): string => key.trim().toLowerCase().replaceAll("-", "_");

/** TOML reads an unquoted `git.clean-force` as a table `git`. */
function flatten(table: Table, prefix = ""): [string, unknown][] {
  return Object.entries(table).flatMap(([key, value]): [string, unknown][] => {
    const id = `${prefix}${keyword(key)}`;
    return isTable(value) ? flatten(value, `${id}.`) : [[id.replace(/\.\*$/, ""), keyword(value)]];
  });
}

function tidyValue(key: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => tidyValue(key, item));
  if (isTable(value) && key === "rules") return Object.fromEntries(flatten(value));
  if (isTable(value)) return VERBATIM_TABLES.has(key) ? value : tidy(value);
  if (KEYWORDS.has(key)) return keyword(value);
  return typeof value === "string" ? value.trim() : value;
}

/** Evens out letter case and stray spaces, which change nobody's meaning. */
export const tidy = (table: Table): Table =>
  Object.fromEntries(Object.entries(table).map(([key, value]) => [tidyKey(key), tidyValue(tidyKey(key), value)]));
