// The one test of whether a file is a secret. The question before its loss and the copy both use it.

import { closeSync, constants, lstatSync, openSync, readSync } from "node:fs";
import { attempt } from "../../base/attempt.ts";
import { onDisk } from "../../base/os/file-names.ts";
import { basename } from "../../base/paths.ts";
import { isSecretText } from "../../base/secrets/content.ts";
import { isHistoryFile, isSecretFile } from "../../base/secrets/files.ts";
import { isKeyStore, isPublicHalf } from "../../base/secrets/tokens.ts";
import { isDecrypted } from "./decrypted.ts";

export { isHistoryFile, isSecretFile };

/** A zero byte among these means that the file is not text. */
export const FIRST_BYTES = 8192;
/** A file is searched a piece at a time. Pieces overlap, so that a secret lies whole in one of them. */
const [PIECE, OVERLAP] = [2 ** 20, 4096];
/** More than any copy holds of one file. */
const MOST_BYTES = 2 ** 27;

const BYTE_ORDERS: Readonly<Record<string, string>> = { fffe: "utf-16le", feff: "utf-16be" };

/** How to read a file that starts so. Undefined if it is not text. Secrets are ASCII, so other bytes need no decoding. */
export function decoderFor(start: Buffer): ((bytes: Buffer) => string) | undefined {
  const wide = BYTE_ORDERS[start.toString("hex", 0, 2)];
  if (wide) return (bytes) => new TextDecoder(wide).decode(bytes);
  if (start.subarray(0, FIRST_BYTES).includes(0)) return undefined;
  return (bytes) => bytes.toString("latin1", bytes.toString("hex", 0, 3) === "efbbbf" ? 3 : 0);
}

function isSecret(path: string, size: number, read: (start: number, length: number) => Buffer): boolean {
  const isNamed = isSecretFile(path);
  const mayBeCertificate = /\.(?:pem|key)\b/i.test(basename(path));
  if ((isNamed && !mayBeCertificate) || isHistoryFile(path)) return true;
  const first = read(0, FIRST_BYTES);
  if (isDecrypted(path, first) || isKeyStore(first.toString("hex", 0, 16))) return true;
  const decode = decoderFor(first);
  if (!decode) return isNamed;
  for (let start = 0; start < Math.min(size, MOST_BYTES); start += PIECE) {
    const text = decode(size <= FIRST_BYTES ? first : read(start, PIECE + OVERLAP));
    if (isNamed ? !isPublicHalf(text) : isSecretText(path, text)) return true;
  }
  return isNamed && size === 0;
}

/** By name, place and content, for a caller that has read the file. `path` is absolute. */
export const holdsSecret = (path: string, content: Buffer): boolean =>
  isSecret(path, content.length, (start, length) => content.subarray(start, start + length));

let buffer: Buffer | undefined;

/** The next read overwrites these bytes. */
function readPiece(path: string, start: number, length: number): Buffer | undefined {
  // Opening a pipe blocks, and opening a device can have effects.
  if (!lstatSync(onDisk(path)).isFile()) return undefined;
  const file = openSync(onDisk(path), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    buffer ??= Buffer.allocUnsafe(PIECE + OVERLAP);
    return buffer.subarray(0, readSync(file, buffer, 0, length, start));
  } finally {
    closeSync(file);
  }
}

/** The same for a file of `size` bytes. A link, a pipe and a file that cannot be read are judged by name and place. */
export const isSecretOnDisk = (path: string, size: number): boolean =>
  isSecret(path, size, (start, length) => attempt(() => readPiece(path, start, length)) ?? Buffer.alloc(0));
