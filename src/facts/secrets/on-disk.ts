// The one test of whether a file is a secret. The question before its loss and the copy both use it.

import { closeSync, constants, lstatSync, openSync, readSync } from "node:fs";
import { attempt } from "../../base/attempt.ts";
import { onDisk } from "../../base/os/file-names.ts";
import { isSecretText } from "../../base/secrets/content.ts";
import { isHistoryFile, isSecretFile } from "../../base/secrets/files.ts";
import { isKeyStore, isPublicHalf } from "../../base/secrets/tokens.ts";
import { isKeptEncrypted } from "./decrypted.ts";

export { isHistoryFile, isSecretFile };

/** A zero byte among these means that the file is not text. */
const FIRST_BYTES = 8192;
/** More than any copy holds of one file. */
const MOST_BYTES = 2 ** 28;

const BYTE_ORDERS: Readonly<Record<string, string>> = { fffe: "utf-16le", feff: "utf-16be" };

/** Undefined for what is not text. Secrets are ASCII, so other bytes need no decoding. */
export function asText(content: Buffer): string | undefined {
  const wide = BYTE_ORDERS[content.toString("hex", 0, 2)];
  if (wide) return new TextDecoder(wide).decode(content);
  if (content.subarray(0, FIRST_BYTES).includes(0)) return undefined;
  return content.toString("latin1", content.toString("hex", 0, 3) === "efbbbf" ? 3 : 0, MOST_BYTES);
}

/** By name, place and content, for a caller that has read the file. `path` is absolute. */
export function holdsSecret(path: string, content: Buffer): boolean {
  const text = asText(content);
  if (isSecretFile(path)) return !(/\.(?:pem|key)\b/i.test(path) && isPublicHalf(text ?? ""));
  if (isHistoryFile(path) || isKeptEncrypted(path) || isKeyStore(content.toString("hex", 0, 16))) return true;
  return text !== undefined && isSecretText(path, text);
}

/** All of a text file, and the start of any other. */
function contentOf(path: string, size: number): Buffer | undefined {
  // Opening a pipe blocks, and opening a device can have effects.
  if (!lstatSync(onDisk(path)).isFile()) return undefined;
  const file = openSync(onDisk(path), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const readUpTo = (length: number) => {
      const buffer = Buffer.allocUnsafe(length);
      return buffer.subarray(0, readSync(file, buffer, 0, length, 0));
    };
    const first = readUpTo(FIRST_BYTES);
    const isAll = first.length < FIRST_BYTES || asText(first) === undefined;
    return isAll ? first : readUpTo(Math.min(size, MOST_BYTES));
  } finally {
    closeSync(file);
  }
}

/** The same for a file of `size` bytes. A link, a pipe and a file that cannot be read are judged by name and place. */
export const isSecretOnDisk = (path: string, size: number): boolean =>
  holdsSecret(path, (size > 0 && attempt(() => contentOf(path, size))) || Buffer.alloc(0));
