import type { Dialect } from "../script/dialect.ts";
import { shell } from "../script/meanings.ts";

export const AWK: Dialect = {
  comment: /#.*/y,
  name: /\$?\w+/y,
  quote: (scanner) => (scanner.skip('"') ? { kind: "string", close: '"' } : undefined),
  hasRegexLiterals: true,
  member: [],
  keyMarkers: [],
  concatenation: "",
  library: () => ({ system: shell }),
};
