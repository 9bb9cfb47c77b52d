import type { Family, Program } from "../../model/program.ts";
import { databaseClients } from "./clients.ts";
import { migrationTools } from "./migrations.ts";
import { databaseToolRules, databaseTools } from "./tools.ts";

export const DATABASE_PROGRAMS: readonly Program[] = [...databaseClients, ...databaseTools, ...migrationTools];
export const DATABASE_FAMILIES: readonly Family[] = [databaseToolRules];
