import { lstatSync, readdirSync, statSync } from "node:fs";
import { nameFromBytes, namesIn, onDisk } from "../base/os/file-names.ts";
import { findProgram } from "../base/os/programs.ts";
import { runProgram } from "../base/os/run-program.ts";
import { from } from "../base/paths.ts";

export interface FolderListing {
  readonly entries: readonly { readonly name: string; isDirectory(): boolean }[];
  /** There may be more. */
  readonly isPartial: boolean;
}

// A folder's own size grows with its entries: this is about 10,000 of them.
const HUGE_FOLDER_BYTES = 256 * 1024;

/** Bun reads a folder whole, even through `opendir`, and cannot be interrupted. `ls -f` can. */
function startOfHuge(folder: string, limit: number, timeout: number): FolderListing["entries"] {
  const limits = { env: {}, timeout, maxBuffer: limit * 32 };
  const lines = nameFromBytes(runProgram(findProgram("ls", {}) ?? "", ["-fp", folder], limits).stdout).split("\n");
  return lines
    .slice(0, -1)
    .filter((line) => line !== "./" && line !== "../")
    .map((line) => ({ name: line.replace(/\/$/, ""), isDirectory: () => line.endsWith("/") }));
}

function allOf(folder: string): FolderListing["entries"] {
  const entries = readdirSync(onDisk(folder), { withFileTypes: true });
  if (!entries.some(({ name }) => name.includes("\uFFFD"))) return entries;
  return namesIn(folder).map((name) => {
    const isFolder = lstatSync(onDisk(from(folder, name))).isDirectory();
    return { name, isDirectory: () => isFolder };
  });
}

export function listStart(folder: string, limit: number, timeout: number): FolderListing {
  const stats = statSync(onDisk(folder));
  const isHuge = stats.isDirectory() && stats.size > Math.max(HUGE_FOLDER_BYTES, limit * 100);
  const entries = isHuge ? startOfHuge(folder, limit, timeout) : allOf(folder);
  return { entries: entries.slice(0, limit), isPartial: isHuge || entries.length > limit };
}
