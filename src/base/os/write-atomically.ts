import { closeSync, fchmodSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";

/** Replaces a file, making its folders. A reader, or a crash, finds the old content or the new, never a part. */
export function writeAtomically(path: string, content: string | Uint8Array, mode = 0o644): void {
  const draft = `${path}.${process.pid}.draft`;
  mkdirSync(path.slice(0, path.lastIndexOf("/") + 1) || ".", { recursive: true });
  const descriptor = openSync(draft, "w", mode);
  try {
    fchmodSync(descriptor, mode);
    writeFileSync(descriptor, content);
    fsyncSync(descriptor);
    renameSync(draft, path);
  } finally {
    closeSync(descriptor);
    rmSync(draft, { force: true });
  }
}
