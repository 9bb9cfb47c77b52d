import type { Family, Program } from "../../model/program.ts";
import { accountRules, accountTools } from "./accounts.ts";
import { diskRules, diskTools } from "./disks.ts";
import { machineRules, mount } from "./machine.ts";
import { networkRules, networkTools } from "./network.ts";
import { packageManagers } from "./packages.ts";
import { killers } from "./processes.ts";
import { serviceManagers, serviceRules } from "./services.ts";
import { statusTools } from "./status.ts";
import { volumeRules, volumeTools } from "./volumes.ts";

export const SYSTEM_PROGRAMS: readonly Program[] = [
  ...statusTools,
  ...killers,
  ...serviceManagers,
  ...packageManagers,
  ...networkTools,
  ...accountTools,
  ...volumeTools,
  diskTools,
  mount,
];
export const SYSTEM_FAMILIES: readonly Family[] = [
  diskRules,
  volumeRules,
  serviceRules,
  networkRules,
  accountRules,
  machineRules,
];
