// Codex lets each call name a folder. Older releases, such as 0.154, give a hook the turn's folder in its place, and no
// payload says which release sent it. The session's transcript has the call as the model made it.
import { closeSync, openSync, readSync } from "node:fs";
import { currentFolder, statIfPresent } from "../../base/os/files.ts";
import type { Line } from "../../guard/types.ts";
import { folderFrom, type Payload } from "./payload.ts";
import { inUncertainFolder } from "./uncertain-folder.ts";

/** Room for the call, and for others that were made along with it. */
const BYTES_SEARCHED = 128 * 1024;

function endOf(path: string, length: number): string {
  const stats = statIfPresent(path);
  if (!stats?.isFile()) return "";
  const buffer = Buffer.allocUnsafe(Math.min(length, stats.size));
  const file = openSync(path, "r");
  try {
    return buffer.toString("utf8", 0, readSync(file, buffer, 0, buffer.length, stats.size - buffer.length));
  } finally {
    closeSync(file);
  }
}

function recordedCall({ transcript_path: path, tool_use_id: id }: Payload, command: string): Payload | undefined {
  if (typeof path !== "string" || typeof id !== "string") return undefined;
  try {
    const records = endOf(path, BYTES_SEARCHED + 4 * command.length).split("\n");
    const record = records.findLast((line) => line.includes(JSON.stringify(id)) && line.includes('"function_call"'));
    return record ? JSON.parse(JSON.parse(record).payload.arguments) : undefined;
  } catch {
    // The transcript's format is no promise of Codex's.
    return undefined;
  }
}

export function inCodexFolder(line: Line, payload: Payload): Line {
  const call = recordedCall(payload, line.command);
  if (!call) return inUncertainFolder(line);
  // A hook starts in the turn's folder.
  const isAlreadyThere = folderFrom(currentFolder(), call.workdir) === line.cwd;
  return isAlreadyThere ? line : { ...line, cwd: folderFrom(line.cwd, call.workdir) };
}
