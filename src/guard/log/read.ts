import * as z from "zod/mini";
import { attempt } from "../../base/attempt.ts";
import { readText } from "../../base/os/files.ts";
import { currentLog, rotatedLogs } from "./files.ts";
import type { AuditRecord } from "./record.ts";

const recordSchema = z.looseObject({
  version: z.literal(1),
  time: z.iso.datetime(),
  host: z.string(),
  cwd: z.string(),
  verdict: z.enum(["allow", "ask", "block"]),
  waived: z.optional(z.enum(["observe", "pass"])),
  rules: z.array(z.string()),
  reason: z.string(),
  command: z.nullable(z.string()),
});

const parseRecord = (line: string): AuditRecord | undefined => attempt(() => recordSchema.parse(JSON.parse(line)));

/** Oldest first. `skipped` counts the lines that are damaged, or of a later version. */
export function readAudit(folder: string): { records: AuditRecord[]; skipped: number } {
  const files = [...rotatedLogs(folder), currentLog(folder)];
  const lines = files.flatMap((file) => (readText(file) ?? "").split("\n")).filter((line) => line.trim());
  const records = lines.flatMap((line) => parseRecord(line) ?? []);
  return {
    records: records.sort((a, b) => Date.parse(a.time) - Date.parse(b.time)),
    skipped: lines.length - records.length,
  };
}
