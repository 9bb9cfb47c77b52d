import { codeRules } from "./code.ts";
import { deletionRules } from "./files/deletion.ts";
import { eraserRules } from "./files/erasers.ts";
import { moveRules } from "./files/moves.ts";
import { permissionRules } from "./files/permissions.ts";
import { writeRules } from "./files/writes.ts";
import { historyRules } from "./git/history.ts";
import { pushRules } from "./git/push.ts";
import { worktreeRules } from "./git/worktree.ts";
import type { RuleGroup } from "./rule.ts";
import { secretRules } from "./secrets.ts";
import { shapeRules } from "./shapes.ts";

export const GROUPS: readonly RuleGroup[] = [
  worktreeRules,
  pushRules,
  historyRules,

  deletionRules,
  eraserRules,
  writeRules,
  moveRules,
  permissionRules,

  codeRules,
  secretRules,
  shapeRules,
];
