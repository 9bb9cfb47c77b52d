import type { Family, Program } from "../../model/program.ts";
import { accountRules } from "./accounts.ts";
import { diskRules } from "./disks.ts";
import { machineRules } from "./machine.ts";
import { networkRules } from "./network.ts";
import { packageRules } from "./packages.ts";
import { kill, processRules } from "./processes.ts";
import { serviceRules } from "./services.ts";
import { statusTools } from "./status.ts";
import { volumeRules } from "./volumes.ts";
export const SYSTEM_PROGRAMS: readonly Program[] = [...statusTools, kill];
export const SYSTEM_FAMILIES: readonly Family[] = [
  diskRules,
  volumeRules,
  serviceRules,
  processRules,
  networkRules,
  accountRules,
  packageRules,
  machineRules,
];
