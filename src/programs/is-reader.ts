import type { Invocation } from "../syntax/shell/invocation.ts";
import { commandOf, describedCall } from "./look-up.ts";
import { actingArgument } from "./only-reads.ts";

/** Whether a command's description says that, with these arguments, it changes nothing. Its redirects still may. */
export function onlyReads(invocation: Invocation): boolean {
  const { program, call } = describedCall(invocation) ?? {};
  if (!program?.onlyReads || !call) return !invocation.name;
  return program.onlyReads === true || actingArgument(program.onlyReads, call, commandOf(program)) === undefined;
}
