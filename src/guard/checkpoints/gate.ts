// Every line loads this file.

import { isFullyForeseen } from "../../engine/foreseen.ts";
import { seesFiles } from "../../model/context.ts";
import type { Finding } from "../../model/finding.ts";
import { isNested } from "../handlers/nested.ts";
import type { Occasion } from "../types.ts";

/** Whether the line may take files on this machine that no finding lists. */
export const isOpaque = ({ analysis }: Occasion, findings: readonly Finding[]): boolean =>
  seesFiles(analysis) &&
  analysis.cwd !== "" &&
  !analysis.operations &&
  // The terminal says so of a line that is only some program's data.
  analysis.foreground?.[0] !== "cat" &&
  (findings.some(({ mayTake }) => mayTake) || !isFullyForeseen(analysis));

/** Whether the unsaved work around the line is mirrored before it runs. */
export const willCheckpoint = (occasion: Occasion, findings: readonly Finding[] = []): boolean =>
  occasion.policy.undo && occasion.policy.checkpoints && !isNested(occasion.caller) && isOpaque(occasion, findings);
