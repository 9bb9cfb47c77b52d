// A tool's name does not tell what it loses: Cursor makes each edit by writing the whole file, and an edit can empty one.

import { attempt } from "../../base/attempt.ts";
import { realDisk } from "../../base/os/disk.ts";
import { statIfPresent } from "../../base/os/files.ts";
import { isSecretFile } from "../../base/secrets/files.ts";
import { isSecretSetting, settingsIn } from "../../base/secrets/settings.ts";

const MOST_BYTES_COMPARED = 2 ** 20;

/** Zero for what is absent or cannot be seen. The guard's own look-up tells those apart. */
const sizeOf = (path: string) => attempt(() => statIfPresent(path))?.size ?? 0;

const linesOf = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);

/** Is every line of the file still in `content`? Among secrets, a setting that is none may take another value. */
export function keepsContent(path: string, content: string): boolean {
  const size = sizeOf(path);
  const before = size > 0 && size <= MOST_BYTES_COMPARED ? realDisk.read(path) : undefined;
  // Only the start of a binary file is read.
  if (!before || Buffer.byteLength(before) < size / 2) return false;
  const kept = new Set(linesOf(content));
  const names = new Set(isSecretFile(path) ? [...kept].flatMap(settingsIn).map(({ name }) => name) : []);
  const isSetAgain = (line: string) => {
    const settings = settingsIn(line);
    return settings.length > 0 && settings.every((setting) => names.has(setting.name) && !isSecretSetting(setting));
  };
  return linesOf(before).every((line) => kept.has(line) || (names.size > 0 && isSetAgain(line)));
}

/** Does an edit leave less than half of the file? */
export function removesMost(path: string, removed: string, added: string): boolean {
  const lost = Buffer.byteLength(removed) - Buffer.byteLength(added);
  return lost > 0 && lost > sizeOf(path) / 2;
}
