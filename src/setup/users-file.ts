import { lstatSync, rmSync } from "node:fs";
import { statIfPresent } from "../base/os/files.ts";
import { followLinks } from "../base/os/links.ts";
import { writeAtomically } from "../base/os/write-atomically.ts";
import { readReceipt } from "./receipt.ts";
import type { InstallScope } from "./scope.ts";

/** Keeps the file's mode, since it may hold keys, and writes through a link, as into a repository of dotfiles. */
export function writeUsersFile(path: string, content: string | Uint8Array): void {
  const file = followLinks(path);
  writeAtomically(file, content, (statIfPresent(file)?.mode ?? 0o600) & 0o777);
}

/** Writes what is left of a file without our part. One that an install made, and that holds nothing else, goes. */
export function restoreUsersFile(scope: InstallScope, path: string, rest: string | Uint8Array, isEmpty: boolean): void {
  const isOurs = readReceipt(scope).newFiles.includes(path) && !lstatSync(path).isSymbolicLink();
  if (isEmpty && isOurs) rmSync(path);
  else writeUsersFile(path, rest);
}
