// The patch format of Codex, which Copilot, OpenHands and OpenCode share. It comes as a tool's call, or on a shell line.
import { applyOperation } from "../../model/operations.ts";
import { program } from "../../model/program.ts";
import type { FileOperation } from "../../model/subject.ts";
import { printsSummary } from "../outputs.ts";

/** What a patch does to one file, with the lines that it puts in and takes out. */
export interface PatchedFile {
  operation: FileOperation;
  readonly added: string[];
  readonly removed: string[];
}

const HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to):(.+)/s;
const ACTIONS = { "Add File": "write", "Update File": "edit", "Delete File": "delete" } as const;

export function readPatch(patch: string): PatchedFile[] {
  const files: PatchedFile[] = [];
  for (const line of patch.split("\n")) {
    const file = files.at(-1);
    // Inside an update, a line that starts with a space is the file's own.
    const isInUpdate = file?.operation.action === "edit" || file?.operation.action === "move";
    const [, header, name = ""] = HEADER.exec(isInUpdate ? line : line.trimStart()) ?? [];
    const path = name.trim();
    if (header === "Move to") {
      if (file && file.operation.path !== path)
        file.operation = { action: "move", path: file.operation.path, to: path };
    } else if (header) {
      const action = ACTIONS[header as keyof typeof ACTIONS];
      // To delete a file and add it again is how a patch overwrites it.
      if (action === "write" && file?.operation.action === "delete" && file.operation.path === path) files.pop();
      files.push({ operation: { action, path }, added: [], removed: [] });
    } else if (line.startsWith("+")) file?.added.push(line.slice(1));
    else if (line.startsWith("-")) file?.removed.push(line.slice(1));
  }
  return files;
}

export const applyPatch = program({
  names: ["apply_patch", "applypatch"],
  isComplete: ({ invocation: { args, stdin } }) => (args[0]?.text ?? stdin?.text) !== undefined,
  text: "all",
  effects({ invocation: { args, stdin } }, does) {
    const patch = args[0]?.text ?? does.around.holes.word(stdin?.text ?? "").text;
    for (const { operation } of readPatch(patch)) applyOperation(operation, does);
  },
  prints: printsSummary,
});

export default applyPatch;
