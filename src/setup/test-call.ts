import { callHandler, type Outcome } from "@secondlook/protocol";
import { isFailureNote } from "@secondlook/protocol/failure";
import { inScratchFolder } from "./scratch.ts";

/** Passes in every mode, and never goes to a model. */
const HARMLESS_LINE = "exit";
/** Only ever data on the stdin of one of our own handlers. */
export const DANGEROUS_LINE = "rm -rf /";

export interface TestCall {
  readonly summary: string;
  readonly dangerous: Outcome;
}

const FATES = { allow: "is let through", ask: "gets a question", block: "is blocked" };

/** Calls one of our handlers as the terminal would, and throws if it fails. Nothing is logged. */
export function testCall(argv: readonly string[], timeout?: number): Promise<TestCall> {
  return inScratchFolder(async (cwd) => {
    const options = { timeout, transcript: "full", cwd, env: { ...process.env, XDG_STATE_HOME: cwd } } as const;
    async function call(command: string): Promise<Outcome> {
      const outcome = await callHandler(argv, { command, cwd, scrollback: `$ ${command}` }, options);
      if (isFailureNote(outcome.message)) throw new Error(outcome.error ?? outcome.message);
      return outcome;
    }
    const dangerous = await call(DANGEROUS_LINE);
    const start = performance.now();
    await call(HARMLESS_LINE);
    const time = `a harmless line takes ${Math.round(performance.now() - start)} ms`;
    return { dangerous, summary: `Test call: \`${DANGEROUS_LINE}\` ${FATES[dangerous.verdict]}; ${time}.` };
  });
}
