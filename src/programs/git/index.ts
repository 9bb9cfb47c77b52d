import type { Family, Program } from "../../model/program.ts";
import { git, hub } from "./git.ts";
import { rewriteRules } from "./history.ts";

export const GIT_PROGRAMS: readonly Program[] = [git, hub];
export const GIT_FAMILIES: readonly Family[] = [rewriteRules];
