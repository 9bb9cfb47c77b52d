import type { Environment } from "./places.ts";

interface Limits {
  readonly env: Environment;
  /** In milliseconds. */
  readonly timeout: number;
  readonly maxBuffer: number;
}

/** What a program wrote, even if it was stopped at a limit. */
interface ToolOutput {
  readonly stdout: Buffer;
  readonly stderr: Buffer;
}

// Under Bun, node:child_process takes over a millisecond to load, and Bun's own call is there already.
declare const Bun:
  | { spawnSync(argv: readonly string[], options: Limits): ToolOutput & { readonly exitCode: number | null } }
  | undefined;

/** Runs a program by its path, with no shell and no input. The status is null if it was stopped. */
export function runProgram(
  program: string,
  args: readonly string[],
  limits: Limits,
): ToolOutput & { readonly status: number | null } {
  const options = {
    ...limits,
    killSignal: "SIGKILL" as const,
    stdio: ["ignore" as const, "pipe" as const, "pipe" as const],
  };
  if (typeof Bun === "undefined")
    return process.getBuiltinModule("node:child_process").spawnSync(program, args, options);
  const { exitCode, stdout, stderr } = Bun.spawnSync([program, ...args], options);
  return { status: exitCode, stdout, stderr };
}
