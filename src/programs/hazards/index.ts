import type { Family, Program } from "../../model/program.ts";
import { credentialRules, exposureRules, lockOutRules } from "./access.ts";
import { appDataRules, folderWipers } from "./app-data.ts";
import { managerRules, scancel } from "./managers.ts";

export const HAZARD_PROGRAMS: readonly Program[] = [...folderWipers, scancel];
export const HAZARD_FAMILIES: readonly Family[] = [
  appDataRules,
  credentialRules,
  exposureRules,
  lockOutRules,
  managerRules,
];
