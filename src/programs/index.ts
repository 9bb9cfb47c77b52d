import type { Family, Program } from "../model/program.ts";
import { DATABASE_FAMILIES, DATABASE_PROGRAMS } from "./databases/index.ts";
import { FILE_PROGRAMS } from "./files/index.ts";
import { GIT_FAMILIES, GIT_PROGRAMS } from "./git/index.ts";
import { HAZARD_FAMILIES, HAZARD_PROGRAMS } from "./hazards/index.ts";
import { LANGUAGE_PROGRAMS } from "./languages/index.ts";
import { NETWORK_PROGRAMS } from "./network/index.ts";
import { PLATFORM_FAMILIES, PLATFORM_PROGRAMS } from "./platforms/index.ts";
import { RECIPE_PROGRAMS } from "./recipes/index.ts";
import { selfRules } from "./secondlook.ts";
import { SHELL_PROGRAMS } from "./shell/index.ts";
import { SYSTEM_FAMILIES, SYSTEM_PROGRAMS } from "./system/index.ts";
import { TEXT_PROGRAMS } from "./text/index.ts";

export const PROGRAMS: readonly Program[] = [
  ...SHELL_PROGRAMS,
  ...FILE_PROGRAMS,
  ...TEXT_PROGRAMS,
  ...NETWORK_PROGRAMS,
  ...LANGUAGE_PROGRAMS,
  ...RECIPE_PROGRAMS,
  ...GIT_PROGRAMS,
  ...SYSTEM_PROGRAMS,
  ...DATABASE_PROGRAMS,
  ...PLATFORM_PROGRAMS,
  ...HAZARD_PROGRAMS,
];

export const FAMILIES: readonly Family[] = [
  ...GIT_FAMILIES,
  ...SYSTEM_FAMILIES,
  ...DATABASE_FAMILIES,
  ...PLATFORM_FAMILIES,
  ...HAZARD_FAMILIES,
  selfRules,
];
