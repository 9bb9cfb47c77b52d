import { codeRules } from "./code.ts";
import { migrationRules } from "./database/migrations.ts";
import { dataRules } from "./database/statements.ts";
import { taskRules } from "./database/tasks.ts";
import { databaseToolRules } from "./database/tools.ts";
import { databaseUtilityRules, frameworkRules } from "./database/utilities.ts";
import { deletionRules } from "./files/deletion.ts";
import { eraserRules } from "./files/erasers.ts";
import { moveRules } from "./files/moves.ts";
import { outputRules } from "./files/outputs.ts";
import { permissionRules } from "./files/permissions.ts";
import { writeRules } from "./files/writes.ts";
import { historyRules } from "./git/history.ts";
import { pushRules } from "./git/push.ts";
import { worktreeRules } from "./git/worktree.ts";
import { PLATFORM_GROUPS } from "./platforms/index.ts";
import { remoteShellRules } from "./remote-shells.ts";
import type { RuleGroup } from "./rule.ts";
import { secretRules } from "./secrets.ts";
import { selfRules } from "./self/commands.ts";
import { shapeRules } from "./shapes.ts";
import { accountRules } from "./system/accounts.ts";
import { diskRules } from "./system/disks.ts";
import { machineRules } from "./system/machine.ts";
import { networkRules } from "./system/network.ts";
import { packageRules } from "./system/packages.ts";
import { processRules } from "./system/processes.ts";
import { serviceRules } from "./system/services.ts";
import { volumeRules } from "./system/volumes.ts";

export const GROUPS: readonly RuleGroup[] = [
  worktreeRules,
  pushRules,
  historyRules,

  deletionRules,
  eraserRules,
  writeRules,
  outputRules,
  moveRules,
  permissionRules,

  diskRules,
  volumeRules,
  serviceRules,
  processRules,
  networkRules,
  accountRules,
  packageRules,
  machineRules,

  dataRules,
  databaseToolRules,
  databaseUtilityRules,
  frameworkRules,
  migrationRules,
  taskRules,

  ...PLATFORM_GROUPS,

  codeRules,
  remoteShellRules,
  secretRules,
  selfRules,
  shapeRules,
];
