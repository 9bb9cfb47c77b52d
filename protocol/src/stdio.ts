// Plain descriptors: setting up process.stdin and process.stdout costs more than judging a line.
import { readSync, writeSync } from "node:fs";

const CHUNK_BYTES = 64 * 1024;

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

export function readStdin(): Buffer {
  const chunks: Buffer[] = [];
  let chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let filled = 0;
  for (;;) {
    const count = whenReady(() => readSync(0, chunk, filled, CHUNK_BYTES - filled, null));
    if (count === 0) break;
    filled += count;
    if (filled < CHUNK_BYTES) continue;
    chunks.push(chunk);
    chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    filled = 0;
  }
  const last = chunk.subarray(0, filled);
  return chunks.length === 0 ? last : Buffer.concat([...chunks, last]);
}

/** Writes all of `text`, unless the reader has gone. */
export function writeAll(descriptor: 1 | 2, text: string): void {
  const bytes = Buffer.from(text);
  try {
    for (let written = 0; written < bytes.length; ) written += whenReady(() => writeSync(descriptor, bytes, written));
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
