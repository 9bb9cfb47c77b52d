import { isFailureNote } from "@secondlook/protocol/failure";
import { execa } from "execa";
import type { Agent } from "../../agents/shared/agent.ts";
import { BLOCKED } from "../../hosts/agents/reasons.ts";
import { HOOK_SECONDS } from "../handlers.ts";
import { inScratchFolder } from "../scratch.ts";
import { DANGEROUS_LINE } from "../test-call.ts";

/** Calls one of our handlers with the agent's own payload. Throws unless it denies; resolves to a summary. */
export async function testAgentCall({ dialect }: Agent, [handler = "", ...args]: readonly string[]): Promise<string> {
  const { stdout, stderr, failed, shortMessage, durationMs } = await inScratchFolder((scratch) =>
    execa(handler, args, {
      input: JSON.stringify(dialect.sample(DANGEROUS_LINE, scratch)),
      // So that the call is not logged.
      env: { XDG_STATE_HOME: scratch },
      timeout: HOOK_SECONDS * 1000,
      reject: false,
    }),
  );
  if (failed) throw new Error(stderr || shortMessage);

  const [denialStart = ""] = JSON.stringify(dialect.deny(BLOCKED, {})).split(BLOCKED);
  const reason = stdout.startsWith(denialStart + BLOCKED) && stdout.slice((denialStart + BLOCKED).length);
  if (!reason) throw new Error(`\`${DANGEROUS_LINE}\` was not denied${stderr && `: ${stderr}`}`);
  if (isFailureNote(reason)) throw new Error(reason.split("\\n")[0]);
  return `\`${DANGEROUS_LINE}\` is denied in ${Math.round(durationMs)} ms`;
}
