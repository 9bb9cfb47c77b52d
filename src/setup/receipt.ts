import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { lock } from "proper-lockfile";
import * as z from "zod/mini";
import { readText, removeDrafts } from "../base/os/files.ts";
import { writeAtomically } from "../base/os/write-atomically.ts";
import { foldersUpFrom } from "../base/paths.ts";
import { SHELLS } from "../hosts/names.ts";
import { PROFILES } from "../policy/profiles.ts";
import { HANDLER_NAMES } from "./executables.ts";
import { dataFolder, type InstallScope } from "./scope.ts";

const shellSchema = z.object({
  name: z.enum(HANDLER_NAMES),
  profile: z.optional(z.enum(PROFILES)),
  onError: z.optional(z.enum(["allow", "block"])),
  startUpFile: z.string(),
  /** The file's last line had no line end until ours was added. */
  endedLastLine: z.boolean(),
});

const receiptSchema = z.object({
  version: z.literal(1),
  /** For each copied handler, the release that it came from. */
  releases: z.partialRecord(z.enum(HANDLER_NAMES), z.string()),
  /** The files that name a handler. The copies stay until the last of these goes. */
  usedBy: z.array(z.string()),
  /** The folders that did not exist before. */
  folders: z.array(z.string()),
  /** The files that did not exist before. */
  newFiles: z._default(z.array(z.string()), []),
  shells: z._default(z.partialRecord(z.enum(SHELLS), shellSchema), {}),
  /** Present once the terminal has failed closed. After an uninstall, the process ids of the windows that were open. */
  closedWindows: z.optional(z.array(z.number())),
});

/** What installs have added, so that uninstalling removes that and no more. */
export type Receipt = z.infer<typeof receiptSchema>;

export const receiptPath = (scope: InstallScope): string => `${dataFolder(scope)}/installed.json`;

export function readReceipt(scope: InstallScope): Receipt {
  const path = receiptPath(scope);
  const text = readText(path) ?? '{ "version": 1, "releases": {}, "usedBy": [], "folders": [] }';
  try {
    return receiptSchema.parse(JSON.parse(text));
  } catch {
    throw new Error(`${path} is damaged or from a later release. Delete it and install again.`);
  }
}

export function updateReceipt(scope: InstallScope, changes: Partial<Receipt>): void {
  const before = readReceipt(scope);
  const after = JSON.stringify({ ...before, ...changes }, null, 2);
  if (after !== JSON.stringify(before, null, 2)) writeAtomically(receiptPath(scope), `${after}\n`);
}

/** Notes which of `files` and their folders are new, along with any other `changes`. Call it before writing them. */
export function recordFiles(scope: InstallScope, files: readonly string[], changes: Partial<Receipt> = {}): void {
  const { folders, newFiles } = readReceipt(scope);
  const withNew = (known: string[], paths: readonly string[]) => [
    ...new Set([...known, ...paths.filter((path) => !existsSync(path))]),
  ];
  const written = [...files, receiptPath(scope)];
  written.forEach(removeDrafts);
  const above = written.flatMap((file) => [...foldersUpFrom(resolve(file, ".."))]);
  updateReceipt(scope, { ...changes, folders: withNew(folders, above), newFiles: withNew(newFiles, files) });
}

/** Installs share the receipt and the handlers, so they take turns. The wait allows for one that has to compile. */
export async function whileLocked<Value>(scope: InstallScope, work: () => Promise<Value>): Promise<Value> {
  // Not beside the receipt, whose folder may have yet to be made, or be about to go.
  const key = join(tmpdir(), `secondlook-${process.getuid?.()}-${hash("sha1", receiptPath(scope))}`);
  const retries = { retries: 3000, factor: 1, minTimeout: 100 };
  const unlock = await lock(key, { realpath: false, retries });
  // Every user must be able to reach what an administrator installs.
  if (scope.system) process.umask(0o022);
  return work().finally(unlock);
}
