import type { Environment } from "../system/places.ts";

interface Limits {
  readonly env: Environment;
  /** In milliseconds. */
  readonly timeout: number;
  readonly maxBuffer: number;
}

interface Result {
  readonly success: boolean;
  /** What it wrote, even if it was stopped at a limit. */
  readonly stdout: Buffer;
}

declare const Bun: { spawnSync(argv: readonly string[], options: Limits): Result } | undefined;

/** Runs a program by its path, with no shell and no input. */
export function runProgram(program: string, args: readonly string[], limits: Limits): Result {
  const options = {
    ...limits,
    killSignal: "SIGKILL" as const,
    stdio: ["ignore" as const, "pipe" as const, "ignore" as const],
  };
  // Bun's own call saves the half millisecond that loading node:child_process takes.
  if (typeof Bun !== "undefined") return Bun.spawnSync([program, ...args], options);
  const { status, stdout } = process.getBuiltinModule("node:child_process").spawnSync(program, args, options);
  return { success: status === 0, stdout };
}
