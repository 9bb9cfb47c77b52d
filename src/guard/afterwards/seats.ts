// Every line loads this file, and pays for one look at one folder.

import { attempt } from "../../base/attempt.ts";
import { listFolder } from "../../base/os/files.ts";
import type { Caller } from "../../model/caller.ts";
import { openFolder } from "../copies/store/layout.ts";

/** The terminal's hook and the snippet in that tab's shell share a seat. It is part of a file's name. */
export function seatOf({ seat, host }: Caller): string {
  const name = seat?.shell ? `shell-${seat.shell}` : `${host}-${seat?.id ?? ""}`;
  return name.replace(/[^\w-]/g, "_").slice(-160);
}

/** Each is named `SEAT.AUDIENCE.ID.json`. */
export const openFiles = (store: string): string[] =>
  (attempt(() => listFolder(openFolder(store))) ?? []).filter((name) => name.endsWith(".json"));

/** Those of the caller's seat. A shell also gets the terminal's, as one of them may be the line that it is about to run. */
export function openFilesFor(store: string, caller: Caller): string[] {
  const start = `${seatOf(caller)}.`;
  const isMeant = (name: string) =>
    name.startsWith(start) || (caller.audience === "shell" && name.includes(".terminal."));
  return openFiles(store).filter(isMeant);
}
