import { fileURLToPath } from "node:url";
import { execa, type Options } from "execa";
import type { HandlerName } from "../../src/setup/executables.ts";
import { handlerPath } from "../../src/setup/executables.ts";
import type { sandbox } from "./sandbox.ts";

// These run what is in dist/. `npm test` builds it first; before a bare `vitest`, run `npm run build`.

type Sandbox = ReturnType<typeof sandbox>;
export const CLI = fileURLToPath(new URL("../../bin/secondlook.js", import.meta.url));

/** Runs any program in the sandbox's project, with its environment alone. A failure is a result, not an exception. */
export function runIn(box: Sandbox, file: string, args: readonly string[] = [], options: Options = {}) {
  const env = { ...box.env, ...options.env };
  return execa(file, args, { cwd: box.project, input: "", reject: false, ...options, env, extendEnv: false });
}

/** Runs `secondlook ARGS`. */
export function runCli(box: Sandbox, args: readonly string[], options: Options = {}) {
  return runIn(box, process.execPath, [CLI, "--system-root", box.systemRoot, ...args], options);
}

/**
 * Runs a built handler. A string goes to stdin as it is; an object is sent as JSON, over the defaults of a request
 * from the terminal. `reply` is stdout parsed, or undefined if there was none.
 */
export async function runHandler(
  box: Sandbox,
  name: HandlerName,
  request: string | Uint8Array | object,
  args: readonly string[] = [],
  options: Options = {},
) {
  const isRaw = typeof request === "string" || request instanceof Uint8Array;
  const input = isRaw ? request : JSON.stringify({ version: 1, cwd: box.project, tab: "", ...request });
  const result = await runIn(box, handlerPath(name), ["--system-root", box.systemRoot, ...args], { input, ...options });
  const { stdout, stderr, exitCode } = result;
  return { stdout, stderr, exitCode, reply: stdout ? JSON.parse(String(stdout)) : undefined };
}
