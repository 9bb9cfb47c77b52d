import { printable } from "../../base/text.ts";
import type { Caller, Seat } from "../../model/caller.ts";

export const seatOf = (pid: string | undefined): Seat | undefined =>
  Number(pid) > 0 ? { id: `shell ${pid}`, shell: Number(pid) } : undefined;

/** Ends the shell's line, and gives the text to show if something went while it ran. */
export async function lookAfterLine(caller: Caller, ending?: "cancelled"): Promise<string> {
  const note = await (await import("../../guard/look-again.ts")).lookAgain(caller, ending);
  return note ? `secondlook: ${note.split("\n").map(printable).join("\r\n")}\n` : "";
}
