import type { Environment } from "../base/os/places.ts";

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

// Under Bun, each of the node: modules below takes 0.5 to 1.5 ms to load, and Bun's own calls are there already.
declare const Bun:
  | {
      spawnSync(argv: readonly string[], options: Limits): Result;
      inflateSync(data: Uint8Array, options: { windowBits: number }): Uint8Array;
      CryptoHasher: { hash(algorithm: string, data: Uint8Array, encoding: "hex"): string };
    }
  | undefined;

export function inflate(data: Uint8Array): Buffer {
  if (typeof Bun !== "undefined") return Buffer.from(Bun.inflateSync(data, { windowBits: 15 }));
  return process.getBuiltinModule("node:zlib").inflateSync(data);
}

export function digest(algorithm: string, data: Uint8Array): string {
  if (typeof Bun !== "undefined") return Bun.CryptoHasher.hash(algorithm, data, "hex");
  return process.getBuiltinModule("node:crypto").hash(algorithm, data, "hex");
}

/** Runs a program by its path, with no shell and no input. */
export function runProgram(program: string, args: readonly string[], limits: Limits): Result {
  const options = {
    ...limits,
    killSignal: "SIGKILL" as const,
    stdio: ["ignore" as const, "pipe" as const, "ignore" as const],
  };
  if (typeof Bun !== "undefined") return Bun.spawnSync([program, ...args], options);
  const { status, stdout } = process.getBuiltinModule("node:child_process").spawnSync(program, args, options);
  return { success: status === 0, stdout };
}
