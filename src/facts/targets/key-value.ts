// These libraries are CommonJS. Bundled, they keep their named exports only when they are imported statically.
import { parse } from "ini";

export { parse as parseDotenv } from "dotenv";

/** The tools ignore the case of a key, but not that of a section. */
export const parseIni = (text: string): unknown =>
  parse(text.replace(/^[ \t]*[\w-]+[ \t]*=/gm, (key) => key.toLowerCase()));
