// Plain descriptors: setting up process.stdin and process.stdout costs more than judging a line.
import { nodeFs } from "./node-fs.ts";

type Transfer = (descriptor: number, bytes: Uint8Array, length: number) => number;

/** C's `read` and `write`, for a program that has them without `node:fs`. A call that fails is made again with that. */
export interface Transfers {
  readonly read: Transfer;
  readonly write: Transfer;
}

// Most requests fit in the first.
const [FIRST_CHUNK_BYTES, CHUNK_BYTES] = [1000, 64 * 1024];

/** Retries for as long as a non-blocking pipe is not ready. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function readSome(into: Uint8Array, direct?: Transfers): number {
  const count = direct?.read(0, into, into.length) ?? -1;
  return count >= 0 ? count : whenReady(() => nodeFs().readSync(0, into));
}

function writeSome(descriptor: number, bytes: Uint8Array, direct?: Transfers): number {
  const count = direct?.write(descriptor, bytes, bytes.length) ?? -1;
  return count >= 0 ? count : whenReady(() => nodeFs().writeSync(descriptor, bytes));
}

export function readStdin(direct?: Transfers): Uint8Array {
  const chunks: Uint8Array[] = [];
  let chunk = new Uint8Array(FIRST_CHUNK_BYTES);
  let filled = 0;
  for (;;) {
    const count = readSome(chunk.subarray(filled), direct);
    if (count === 0) break;
    filled += count;
    if (filled < chunk.length) continue;
    chunks.push(chunk);
    chunk = new Uint8Array(CHUNK_BYTES);
    filled = 0;
  }
  const last = chunk.subarray(0, filled);
  return chunks.length === 0 ? last : Buffer.concat([...chunks, last]);
}

/** Writes all of `text`, unless the reader has gone. */
export function writeAll(descriptor: 1 | 2, text: string, direct?: Transfers): void {
  let rest = new TextEncoder().encode(text);
  try {
    while (rest.length > 0) rest = rest.subarray(writeSome(descriptor, rest, direct));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  }
}

/** Sends whatever else would be printed on stdout to stderr. */
export function reserveStdout(): void {
  const toStderr = (...values: unknown[]) => console.error(...values);
  for (const method of ["log", "info", "debug", "dir", "dirxml", "table", "trace", "group", "count"] as const) {
    console[method] = toStderr;
  }
  Object.defineProperty(process, "stdout", { configurable: true, get: () => process.stderr });
}
