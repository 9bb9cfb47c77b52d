import * as z from "zod/mini";
import { readText } from "../base/os/files.ts";
import { writeAtomically } from "../base/os/write-atomically.ts";
import { HANDLER_NAMES } from "./executables.ts";
import { dataFolder, type Target } from "./target.ts";

const receiptSchema = z.object({
  version: z.literal(1),
  /** For each copied handler, the release that it came from. */
  releases: z.partialRecord(z.enum(HANDLER_NAMES), z.string()),
  /** The settings files that name a handler. The copies stay until the last of these goes. */
  usedBy: z.array(z.string()),
  /** The folders that did not exist before. */
  folders: z.array(z.string()),
  /** The settings files that did not exist before. */
  newFiles: z.optional(z.array(z.string())),
});

/** What installs have added, so that uninstalling removes that and no more. */
export type Receipt = z.infer<typeof receiptSchema>;

export const receiptPath = (target: Target): string => `${dataFolder(target)}/installed.json`;

export function readReceipt(target: Target): Receipt {
  const path = receiptPath(target);
  const text = readText(path);
  if (text === undefined) return { version: 1, releases: {}, usedBy: [], folders: [] };
  try {
    return receiptSchema.parse(JSON.parse(text));
  } catch {
    throw new Error(`${path} is damaged or from a later release. Delete it and install again.`);
  }
}

export function writeReceipt(target: Target, receipt: Receipt): void {
  const text = `${JSON.stringify(receipt, null, 2)}\n`;
  if (readText(receiptPath(target)) !== text) writeAtomically(receiptPath(target), text);
}
