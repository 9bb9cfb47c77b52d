import type { Line } from "../../guard/types.ts";

const STARTS_WITH_OWN_FOLDER = /^\s*cd\s+["']?[/~][^;&|\n]*&&/;

/** For a line whose folder is a best guess. What is found there can raise its verdict or be copied, but lowers nothing. */
export const inUncertainFolder = (line: Line): Line =>
  STARTS_WITH_OWN_FOLDER.test(line.command) ? line : { ...line, runs: undefined };
