// Codex lets each call name a folder. Older releases, such as 0.154, give a hook the turn's folder in its place, and no
// payload says which release sent it. The session's transcript does, and has the call as the model made it.
import { closeSync, openSync, readSync } from "node:fs";
import { folderFrom, type Payload } from "../../agents/shared/payload.ts";
import { attempt } from "../../base/attempt.ts";
import { statIfPresent } from "../../base/os/files.ts";
import { at, textAt } from "../../base/parsed.ts";
import type { Line } from "../../guard/types.ts";
import { inUncertainFolder } from "./uncertain-folder.ts";

/** Room for the call, and for others that were made along with it. */
const LAST_BYTES = 128 * 1024;
const FIRST_BYTES = 8 * 1024;
const FIRST_WITH_RIGHT_FOLDER = "0.177";

function partOf(path: string, end: "first" | "last", length: number): string {
  const stats = statIfPresent(path);
  if (!stats?.isFile()) return "";
  const buffer = Buffer.allocUnsafe(Math.min(length, stats.size));
  const start = end === "first" ? 0 : stats.size - buffer.length;
  const file = openSync(path, "r");
  try {
    return buffer.toString("utf8", 0, readSync(file, buffer, 0, buffer.length, start));
  } finally {
    closeSync(file);
  }
}

/** A field of the record that the session began with. */
function firstValue(transcript: string, field: "cwd" | "cli_version"): string | undefined {
  const quoted = new RegExp(`"${field}": ?("(?:[^"\\\\]|\\\\.)*")`).exec(partOf(transcript, "first", FIRST_BYTES))?.[1];
  return quoted && JSON.parse(quoted);
}

/** Undefined if the transcript does not tell. Throws if it is not JSON. */
function recordedFolder(transcript: string, callId: string, { command, cwd }: Line): string | undefined {
  const version = firstValue(transcript, "cli_version") ?? "0";
  if (version.localeCompare(FIRST_WITH_RIGHT_FOLDER, "en", { numeric: true }) >= 0) return cwd;
  const records = partOf(transcript, "last", LAST_BYTES + 4 * command.length).split("\n");
  const record = records.findLast((text) => text.includes(JSON.stringify(callId)) && text.includes('"function_call"'));
  if (!record) {
    // Newer models make their calls from a script, and the transcript has only that.
    const script = records.findLast((text) => /"type": ?"(?:custom_tool_call|function_call)"/.test(text)) ?? "";
    return script.includes('"custom_tool_call"') && !script.includes("workdir") ? cwd : undefined;
  }
  const call = JSON.parse(textAt(JSON.parse(record), "payload", "arguments") ?? "");
  const workdir = at(call, "workdir") ?? "";
  if (!call || typeof workdir !== "string") return undefined;
  if (!workdir || workdir.startsWith("/")) return folderFrom(cwd, workdir);
  // A relative one may be part of `cwd` already. A session that has moved since it began leaves that open.
  const first = firstValue(transcript, "cwd") ?? cwd;
  const named = folderFrom(first, workdir);
  return cwd === first || cwd === named ? named : undefined;
}

export function inCodexFolder(line: Line, { transcript_path: transcript, tool_use_id: callId }: Payload): Line {
  const cwd = typeof transcript === "string" && attempt(() => recordedFolder(transcript, String(callId), line));
  return cwd ? { ...line, cwd } : inUncertainFolder(line);
}
