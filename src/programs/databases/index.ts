import type { Family, Program } from "../../model/program.ts";
import { databaseClients } from "./clients.ts";
import { migrationRules } from "./migrations.ts";
import { taskRules } from "./tasks.ts";
import { databaseToolRules } from "./tools.ts";
import { databaseUtilityRules, frameworkRules } from "./utilities.ts";
export const DATABASE_PROGRAMS: readonly Program[] = databaseClients;
export const DATABASE_FAMILIES: readonly Family[] = [
  databaseToolRules,
  databaseUtilityRules,
  frameworkRules,
  migrationRules,
  taskRules,
];
