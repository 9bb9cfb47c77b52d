import type { Family, Program } from "../../model/program.ts";
import { git, hub } from "./git.ts";
import { historyRules } from "./history.ts";
import { pushRules } from "./push.ts";
import { worktreeRules } from "./worktree.ts";
export const GIT_PROGRAMS: readonly Program[] = [git, hub];
export const GIT_FAMILIES: readonly Family[] = [worktreeRules, pushRules, historyRules];
