// One request on stdin and one reply on stdout, in any format. It uses plain descriptors, because setting up
// process.stdin and process.stdout costs more than judging a line.
import { readSync, writeSync } from "node:fs";

const FIRST_BYTES = 4 * 1024;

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

/** Without Buffer, which takes 0.2 ms to set up. */
function readStdin(): Uint8Array {
  let bytes = new Uint8Array(FIRST_BYTES);
  for (let length = 0; ; ) {
    const count = whenReady(() => readSync(0, bytes, length, bytes.length - length, null));
    if (count === 0) return bytes.subarray(0, length);
    length += count;
    if (length < bytes.length) continue;
    const larger = new Uint8Array(2 * length);
    larger.set(bytes);
    bytes = larger;
  }
}

/** Writes all of `text`, unless the reader has gone. */
export function writeAll(descriptor: 1 | 2, text: string): void {
  let rest = new TextEncoder().encode(text);
  try {
    while (rest.length > 0) rest = rest.subarray(whenReady(() => writeSync(descriptor, rest)));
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

/**
 * The terminal ignores SIGCHLD, and its hook and its shells inherit that. The kernel then discards a child's exit status,
 * and waiting for one fails. Node undoes this as it starts, and Bun does not. Our own children get the default.
 */
export function keepExitStatuses(): void {
  if (process.versions.bun) process.on("SIGCHLD", () => {});
}

export interface Output {
  readonly stdout: string;
  readonly stderr?: string;
  readonly exitCode?: number;
}

/** One request and its one reply, in any format. */
export interface Exchange {
  answer(input: Uint8Array): Output | Promise<Output>;
  /** The reply when `answer` throws or is late. The error's message may quote the input. */
  fail(error: unknown): Output | Promise<Output>;
  /** Seconds from the start of the process. Asked for only if `answer` has to wait for something. */
  deadline(): number;
}

// An answer that waits for nothing settles within this many turns of the microtask queue.
const TURNS_BEFORE_WAITING = 100;

/** Rejects at the deadline, or on an error that escapes a callback. */
function interruption(seconds: number): Promise<never> {
  return new Promise((_, reject) => {
    const remaining = Math.min(Math.max(seconds - process.uptime(), 0) * 1000, 2 ** 31 - 1);
    setTimeout(() => reject(new Error(`timed out after ${Number(seconds.toFixed(2))} s`)), remaining);
    process.on("uncaughtException", reject);
    process.on("unhandledRejection", reject);
  });
}

async function answerInTime(exchange: Exchange): Promise<Output> {
  const answer = Promise.resolve(exchange.answer(readStdin()));
  let settled = false;
  const markSettled = () => {
    settled = true;
  };
  answer.then(markSettled, markSettled);
  for (let turn = 0; turn < TURNS_BEFORE_WAITING && !settled; turn++) await undefined;
  return settled ? answer : Promise.race([answer, interruption(exchange.deadline())]);
}

/** Reads stdin, writes exactly one reply and exits: the caller waits for as long as stdout is open. */
export async function respond(exchange: Exchange): Promise<never> {
  keepExitStatuses();
  const output = await answerInTime(exchange).catch((error) => exchange.fail(error));
  writeAll(1, output.stdout);
  if (output.stderr) writeAll(2, output.stderr);
  process.exit(output.exitCode ?? 0);
}
