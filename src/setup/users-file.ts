import { lstatSync, rmSync } from "node:fs";
import { writeUsersFile } from "../base/os/write-users-file.ts";
import { readReceipt } from "./receipt.ts";
import type { InstallScope } from "./scope.ts";

/** Writes what is left of a file without our part. One that an install made, and that holds nothing else, goes. */
export function restoreUsersFile(scope: InstallScope, path: string, rest: string | Uint8Array, isEmpty: boolean): void {
  const isOurs = readReceipt(scope).newFiles.includes(path) && !lstatSync(path).isSymbolicLink();
  if (isEmpty && isOurs) rmSync(path);
  else writeUsersFile(path, rest);
}
