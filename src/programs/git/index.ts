import type { Family, Program } from "../../model/program.ts";
import { historyRules } from "./history.ts";
import { pushRules } from "./push.ts";
import { worktreeRules } from "./worktree.ts";
export const GIT_PROGRAMS: readonly Program[] = [];
export const GIT_FAMILIES: readonly Family[] = [worktreeRules, pushRules, historyRules];
