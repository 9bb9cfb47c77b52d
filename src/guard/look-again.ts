import type { Caller } from "../model/caller.ts";

/** For a host to call when a line has ended. Gives what the person or the model should be told. Never rejects. */
export async function lookAgain(_caller: Caller): Promise<string | undefined> {
  return undefined;
}
