import {
  closeSync,
  constants,
  fchmodSync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  writeSync,
} from "node:fs";
import { rethrowFault } from "../../base/attempt.ts";
import { statIfPresent } from "../../base/os/files.ts";
import { cutAfter } from "../../base/text.ts";
import type { Caller } from "../../model/caller.ts";
import { redact, redactQuoting, redactRecognised } from "../secrets/redact.ts";
import { PRIVATE_FILE, PRIVATE_FOLDER, statePath } from "../state/files.ts";
import { currentLog, rotatedLog, rotatedLogs } from "./files.ts";
import type { AuditRecord } from "./record.ts";

export const LARGEST_FILE = 1024 * 1024;
export const LARGEST_ARCHIVE = 4 * LARGEST_FILE;
const LONGEST_TEXT = 2000;

const { O_APPEND, O_CREAT, O_NOFOLLOW, O_NONBLOCK, O_RDWR } = constants;
const APPENDING = O_RDWR | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK;

/** Masks a longer stretch than is kept, since a secret that is cut in half might not be recognised. */
const safely = (text: string, masking: (text: string) => string) =>
  cutAfter(masking(cutAfter(text, 4 * LONGEST_TEXT)), LONGEST_TEXT);

/** A full disk may have cut the last record short. */
function endsMidLine(descriptor: number, size: number): boolean {
  const last = new Uint8Array(1);
  return size > 0 && readSync(descriptor, last, 0, 1, size - 1) === 1 && last[0] !== 0x0a;
}

/** One write in append mode, so that records from concurrent handlers never interleave. Returns the file's size. */
function append(path: string, line: string): number {
  const descriptor = openSync(path, APPENDING, PRIVATE_FILE.mode);
  try {
    const { size, mode } = fstatSync(descriptor);
    if ((mode & 0o777) !== PRIVATE_FILE.mode) fchmodSync(descriptor, PRIVATE_FILE.mode);
    return size + writeSync(descriptor, endsMidLine(descriptor, size) ? `\n${line}\n` : `${line}\n`);
  } finally {
    closeSync(descriptor);
  }
}

function rotate(folder: string): void {
  const log = currentLog(folder);
  // The full file that we wrote to may have been rotated since, by another handler.
  if ((statIfPresent(log)?.size ?? 0) <= LARGEST_FILE) return;
  renameSync(log, rotatedLog(folder));
  // So that there is always a current log, whichever handler ends last.
  closeSync(openSync(log, APPENDING, PRIVATE_FILE.mode));
  let total = 0;
  for (const file of rotatedLogs(folder).reverse()) {
    total += statIfPresent(file)?.size ?? 0;
    if (total > LARGEST_ARCHIVE) rmSync(file, { force: true });
  }
}

/** Never throws: a verdict must not depend on whether it could be recorded. */
export function writeAudit(
  { places, env }: Pick<Caller, "places" | "env">,
  entry: Omit<AuditRecord, "version" | "time">,
): void {
  const folder = statePath(places);
  if (!folder) return;
  try {
    const { cwd, reason, command } = entry;
    const record: AuditRecord = {
      version: 1,
      time: new Date().toISOString(),
      ...entry,
      cwd: safely(cwd, redactRecognised),
      reason: safely(reason, (text) => redactQuoting(text, command ?? "", { cwd, env })),
      command: command && safely(command, (text) => redact(text, { cwd, env })),
    };
    if (!statIfPresent(folder)) mkdirSync(folder, PRIVATE_FOLDER);
    if (append(currentLog(folder), JSON.stringify(record)) > LARGEST_FILE) rotate(folder);
  } catch (error) {
    // The disk may be full or read-only, or another handler has just rotated the file.
    rethrowFault(error);
  }
}
