import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { callHandler, type Outcome } from "@secondlook/protocol";
import { isFailureNote } from "@secondlook/protocol/failure";

/** Passes in every mode, and never goes to a model. */
const HARMLESS_LINE = "exit";
/** Only ever data on the stdin of one of our own handlers. */
export const DANGEROUS_LINE = "rm -rf /";

export interface TestCall {
  /** Why the handler gave no verdict of its own. */
  readonly error: string | undefined;
  /** For the harmless line, with the process's start. */
  readonly milliseconds: number;
  readonly dangerous: Outcome;
}

export const describeCall = ({ dangerous, milliseconds }: TestCall): string =>
  `Test call: \`${DANGEROUS_LINE}\` gets ${dangerous.verdict}; a harmless line takes ${milliseconds} ms.`;

const errorOf = ({ error, message }: Outcome) => error ?? (isFailureNote(message) ? message : undefined);

/** Calls one of our handlers as the terminal would. Its state goes to a scratch folder, so nothing is logged. */
export async function testCall(argv: readonly string[], timeout?: number): Promise<TestCall> {
  const scratch = mkdtempSync(join(tmpdir(), "secondlook-"));
  const options = {
    timeout,
    transcript: "full",
    cwd: scratch,
    env: { ...process.env, XDG_STATE_HOME: scratch },
  } as const;
  const call = (command: string) => callHandler(argv, { command, cwd: scratch, scrollback: `$ ${command}` }, options);
  try {
    const dangerous = await call(DANGEROUS_LINE);
    if (errorOf(dangerous)) return { error: errorOf(dangerous), milliseconds: 0, dangerous };
    const start = performance.now();
    const harmless = await call(HARMLESS_LINE);
    return { error: errorOf(harmless), milliseconds: Math.round(performance.now() - start), dangerous };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
