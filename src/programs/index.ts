import type { Family, Program } from "../model/program.ts";
import { DATABASE_FAMILIES, DATABASE_PROGRAMS } from "./databases/index.ts";
import { GIT_FAMILIES, GIT_PROGRAMS } from "./git/index.ts";
import { eraserRules } from "./old/erasers.ts";
import { outputRules } from "./old/outputs.ts";
import { remoteShellRules } from "./old/remote-shells.ts";
import { PLATFORM_FAMILIES, PLATFORM_PROGRAMS } from "./platforms/index.ts";
import { selfRules } from "./secondlook.ts";
import { SYSTEM_FAMILIES, SYSTEM_PROGRAMS } from "./system/index.ts";
export const PROGRAMS: readonly Program[] = [
  ...GIT_PROGRAMS,
  ...SYSTEM_PROGRAMS,
  ...DATABASE_PROGRAMS,
  ...PLATFORM_PROGRAMS,
];

export const FAMILIES: readonly Family[] = [
  ...GIT_FAMILIES,
  eraserRules,
  outputRules,
  ...SYSTEM_FAMILIES,
  ...DATABASE_FAMILIES,
  ...PLATFORM_FAMILIES,
  remoteShellRules,
  selfRules,
];
