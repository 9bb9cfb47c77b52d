import type { Program } from "../../model/program.ts";
import { just } from "./just.ts";
import { make } from "./make.ts";
import { runAll } from "./package-scripts.ts";
import { task } from "./task.ts";

export const RECIPE_PROGRAMS: readonly Program[] = [make, just, task, runAll];
