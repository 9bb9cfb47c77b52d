import { mkdirSync } from "node:fs";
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

export type Call = (command: string) => Promise<Outcome>;

/** Lets `work` call one of our handlers as the terminal would, from a scratch folder. Nothing is logged or kept. */
export function withCalls<Result>(
  argv: readonly string[],
  timeout: number | undefined,
  work: (call: Call, cwd: string) => Promise<Result>,
): Promise<Result> {
  return inScratchFolder((scratch) => {
    const cwd = `${scratch}/project`;
    mkdirSync(cwd);
    const options = { timeout, transcript: "full", cwd, env: { ...process.env, XDG_STATE_HOME: scratch } } as const;
    return work((command) => callHandler(argv, { command, cwd, scrollback: `$ ${command}` }, options), cwd);
  });
}

/** Throws if the handler fails. */
export function testCall(argv: readonly string[], timeout?: number): Promise<TestCall> {
  return withCalls(argv, timeout, async (call) => {
    async function answerTo(command: string): Promise<Outcome> {
      const outcome = await call(command);
      if (isFailureNote(outcome.message)) throw new Error(outcome.error ?? outcome.message);
      return outcome;
    }
    const dangerous = await answerTo(DANGEROUS_LINE);
    const start = performance.now();
    await answerTo(HARMLESS_LINE);
    const time = `a harmless line takes ${Math.round(performance.now() - start)} ms`;
    return { dangerous, summary: `Test call: \`${DANGEROUS_LINE}\` ${FATES[dangerous.verdict]}; ${time}.` };
  });
}
