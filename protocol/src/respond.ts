import { readStdin, type Transfers, writeAll } from "./stdio.ts";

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

async function answerInTime(exchange: Exchange, direct?: Transfers): Promise<Output> {
  const answer = Promise.resolve(exchange.answer(readStdin(direct)));
  let settled = false;
  const markSettled = () => {
    settled = true;
  };
  answer.then(markSettled, markSettled);
  for (let turn = 0; turn < TURNS_BEFORE_WAITING && !settled; turn++) await undefined;
  return settled ? answer : Promise.race([answer, interruption(exchange.deadline())]);
}

/** Reads stdin, writes exactly one reply and exits: the caller waits for as long as stdout is open. */
export async function respond(exchange: Exchange, direct?: Transfers): Promise<never> {
  const output = await answerInTime(exchange, direct).catch((error) => exchange.fail(error));
  writeAll(1, output.stdout, direct);
  if (output.stderr) writeAll(2, output.stderr, direct);
  process.exit(output.exitCode ?? 0);
}
