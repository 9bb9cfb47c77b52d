import { readdirSync } from "node:fs";

// A file's name is bytes, and need not be UTF-8. Here a stray byte 0xNN travels in a string as the lone surrogate
// U+DCNN, which no valid text holds, so that a name can be compared, joined, stored as JSON and opened again.

const SEQUENCE = /[\xC2-\xDF][\x80-\xBF]|[\xE0-\xEF][\x80-\xBF]{2}|[\xF0-\xF4][\x80-\xBF]{3}|[\x80-\xFF]/g;
const STRAY_BYTE = /([\uDC80-\uDCFF])/u;
const STRAY_BASE = 0xdc00;

function decodeSequence(sequence: string): string {
  const bytes = Buffer.from(sequence, "latin1");
  const text = bytes.toString();
  return Buffer.from(text).equals(bytes) ? text : String.fromCharCode(...[...bytes].map((byte) => STRAY_BASE + byte));
}

/** A name, a path or a program's list of paths, with no byte lost. */
export function nameFromBytes(name: Uint8Array): string {
  const bytes = Buffer.from(name.buffer, name.byteOffset, name.byteLength);
  const text = bytes.toString();
  return text.includes("\uFFFD") ? bytes.toString("latin1").replace(SEQUENCE, decodeSequence) : text;
}

/** What to hand to `node:fs` for a path that may hold a name from `nameFromBytes`. */
export function onDisk(path: string): string | Buffer {
  if (!STRAY_BYTE.test(path)) return path;
  const toBytes = (part: string) =>
    STRAY_BYTE.test(part) ? Buffer.of(part.charCodeAt(0) - STRAY_BASE) : Buffer.from(part);
  return Buffer.concat(path.split(STRAY_BYTE).map(toBytes));
}

/** The names in a folder, in no order. Throws if it cannot be read. */
export const namesIn = (folder: string): string[] => readdirSync(onDisk(folder), "buffer").map(nameFromBytes);
