import { existsSync, rmSync } from "node:fs";
import { readDropIn } from "@secondlook/protocol/settings";
import { writeAtomically } from "../../base/os/write-atomically.ts";
import type { Removal } from "../installer.ts";
import { readReceipt, updateReceipt } from "../receipt.ts";
import type { InstallScope } from "../scope.ts";
import { addedLines, dropInPath, settingsOf } from "./drop-in.ts";
import { openWindows } from "./windows.ts";

/** The windows that would refuse every line without the handler, or undefined if there can be none. */
function windowsAtRisk(scope: InstallScope, isHookSet: boolean): number[] | undefined {
  const { closedWindows } = readReceipt(scope);
  if (isHookSet) {
    // Not every window can be seen from here, so the first uninstall keeps the handler even if the list is empty.
    const hasFailedClosed = closedWindows !== undefined || settingsOf(scope, undefined, true).onError === "block";
    return hasFailedClosed ? openWindows() : undefined;
  }
  const stillOpen = openWindows().filter((pid) => closedWindows?.includes(pid));
  return stillOpen.length > 0 ? stillOpen : undefined;
}

export function removal(scope: InstallScope): Removal {
  const path = dropInPath(scope);
  const kept = addedLines(scope);
  const isHookSet = readDropIn(path).assignments.some(({ key }) => key === "command_hook");
  const hasCopies = Object.keys(readReceipt(scope).releases).length > 0;
  const closedWindows = hasCopies ? windowsAtRisk(scope, isHookSet) : undefined;
  const again = scope.system ? "sudo secondlook uninstall --system" : "secondlook uninstall";
  const notes = closedWindows
    ? [`The handler stays, as open windows fail closed without it. Once they are gone, run \`${again}\` again.`]
    : [];
  if (!scope.system && existsSync(dropInPath({ ...scope, system: true }))) {
    notes.push("The install for all users stays. `sudo secondlook uninstall --system` removes it.");
  }
  const item = kept.length > 0 ? `the hook from ${path}, keeping its other settings` : path;
  const isPresent = kept.length > 0 ? isHookSet : existsSync(path);
  return {
    files: [path],
    items: isPresent ? [item] : [],
    remove() {
      updateReceipt(scope, { closedWindows });
      if (kept.length > 0) writeAtomically(path, `${kept.join("\n")}\n`);
      else rmSync(path, { force: true });
    },
    keepsHandler: closedWindows !== undefined,
    notes,
    afterword: "Restart secure-terminal: open windows still call the hook that they started with.",
  };
}
