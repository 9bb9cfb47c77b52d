import { rethrowFault } from "../../base/attempt.ts";
import { errorCode } from "../../base/os/files.ts";

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;
export const DAYS_KEPT = 3;
export const LIFETIME = DAYS_KEPT * DAY;

/** While a line runs for longer than this, its owner works on. Its own harm comes as it starts, or as it ends. */
export const SHORT_RUN = 10 * MINUTE;
/** What changes this soon after a line is taken for its work, even where nobody saw it end. */
export const LINES_START = MINUTE;

/** Of one line's copy, and of one project's checkpoint. */
export const MOST_BYTES = 100 * 2 ** 20;
export const MOST_FILES = 2000;
export const LARGEST_STORE = 2 ** 30;

export const DAMAGED = "its copy is damaged";
export const NO_ROOM = "the disk is nearly full";
export const NO_TIME = "it would take too long";
export const SECRET = "secrets are never copied";

/** Why no copy can be kept. The message finishes the sentence "No copy was kept: ...". */
export class NoCopy extends Error {}

const CAUSES: Readonly<Record<string, string>> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EROFS: "the disk is read-only",
  EACCES: "permission was denied",
  EPERM: "permission was denied",
};

/** A system error's own message would quote a path in the store. */
export function causeOf(error: unknown): string {
  rethrowFault(error);
  const code = errorCode(error);
  return code ? (CAUSES[code] ?? `the system reported ${code}`) : (error as Error).message;
}

/** What one line may still copy. */
export class Allowance {
  private bytes = MOST_BYTES;
  private files = MOST_FILES;
  private readonly deadline: number;

  constructor(milliseconds = Number.POSITIVE_INFINITY) {
    this.deadline = performance.now() + milliseconds;
  }

  spendFile(size: number): void {
    this.bytes -= size;
    if (this.bytes < 0) throw new NoCopy("it is over 100 MB");
    if (--this.files < 0) throw new NoCopy("it is over 2,000 files");
  }

  checkTime(): void {
    if (performance.now() > this.deadline) throw new NoCopy(NO_TIME);
  }

  /** Runs `work`, and gives back what it spent if it fails. */
  refundOnFailure<Result>(work: () => Result): Result {
    const { bytes, files } = this;
    try {
      return work();
    } catch (error) {
      [this.bytes, this.files] = [bytes, files];
      throw error;
    }
  }
}
