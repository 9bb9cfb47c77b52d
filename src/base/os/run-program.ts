import type { Environment } from "./places.ts";

interface Limits {
  readonly env: Environment;
  readonly cwd?: string;
  /** In milliseconds. */
  readonly timeout: number;
  readonly maxBuffer: number;
}

/** What a program wrote, even if it was stopped at a limit. */
interface ToolOutput {
  readonly stdout: Buffer;
  readonly stderr: Buffer;
}

interface Ending {
  /** Null if the program did not end by itself. */
  readonly status: number | null;
  /** It was stopped at the time limit, and not by its output's size, a crash or someone's signal. */
  readonly isLate: boolean;
}

type BunResult = ToolOutput & { readonly exitCode: number | null; readonly exitedDueToTimeout?: boolean };

// Under Bun, node:child_process takes over a millisecond to load, and Bun's own call is there already.
declare const Bun: { spawnSync(argv: readonly string[], options: Limits): BunResult } | undefined;

/** Runs a program by its path, with no shell and no input. */
export function runProgram(program: string, args: readonly string[], limits: Limits): ToolOutput & Ending {
  const options = {
    ...limits,
    killSignal: "SIGKILL" as const,
    stdio: ["ignore" as const, "pipe" as const, "pipe" as const],
  };
  if (typeof Bun === "undefined") {
    const { error, ...result } = process.getBuiltinModule("node:child_process").spawnSync(program, args, options);
    return { ...result, isLate: (error as NodeJS.ErrnoException | undefined)?.code === "ETIMEDOUT" };
  }
  const { exitCode, exitedDueToTimeout = false, stdout, stderr } = Bun.spawnSync([program, ...args], options);
  return { status: exitCode, isLate: exitedDueToTimeout, stdout, stderr };
}
