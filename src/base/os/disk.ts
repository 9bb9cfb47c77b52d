import { closeSync, openSync, readdirSync, readSync } from "node:fs";
import { attempt } from "../attempt.ts";
import type { DiskView } from "../disk.ts";
import { statIfPresent } from "./files.ts";

const MOST_BYTES = 16 * 2 ** 20;
const FIRST_BYTES = 64 * 1024;

const statOf = (path: string) => attempt(() => statIfPresent(path));

/** A program, or an installer with an archive behind it, is text only up to its first zero byte. */
function textBytes(path: string, size: number): Buffer {
  const file = openSync(path, "r");
  try {
    const readUpTo = (length: number) => {
      const buffer = Buffer.allocUnsafe(Math.min(size, length));
      return buffer.subarray(0, readSync(file, buffer, 0, buffer.length, 0));
    };
    const first = readUpTo(FIRST_BYTES);
    const bytes = first.length === size || first.includes(0) ? first : readUpTo(MOST_BYTES);
    const end = bytes.includes(0) ? bytes.indexOf(0) : bytes.length;
    // Half a line could name another path.
    return end === size ? bytes : bytes.subarray(0, bytes.lastIndexOf("\n", end) + 1);
  } finally {
    closeSync(file);
  }
}

export const realDisk: DiskView = {
  kindOf(path) {
    const stats = statOf(path);
    if (!stats) return undefined;
    if (stats.isFile()) return "file";
    return stats.isDirectory() ? "folder" : "other";
  },
  list: (folder) => attempt(() => readdirSync(folder)) ?? [],
  read(path) {
    const stats = statOf(path);
    // Opening a FIFO blocks, and opening a device can have effects.
    if (!stats?.isFile()) return undefined;
    return attempt(() => new TextDecoder().decode(textBytes(path, stats.size)).replaceAll("\r\n", "\n"));
  },
};
