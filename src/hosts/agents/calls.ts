import type { Agent, ToolCall } from "../../agents/shared/agent.ts";
import { folderFrom, objectIn, textIn } from "../../agents/shared/payload.ts";
import { sha256 } from "../../base/os/sha256.ts";
import { at } from "../../base/parsed.ts";
import type { Line } from "../../guard/types.ts";
import type { Seat } from "../../model/caller.ts";
import { quote } from "../../syntax/shell/word.ts";

const FOLDER = ["cwd", "workdir", "dir_path", "directory"];
const IN_BACKGROUND = ["run_in_background", "is_background", "background", "detach"];

/** What there is to judge of a call, if anything. Throws on a malformed one. */
export async function lineOf(call: ToolCall, agent: Agent, home: string | undefined): Promise<Line | undefined> {
  const { name, input, cwd } = call;
  if (call.mcp) return (await import("../mcp-calls/line.ts")).lineForMcpCall({ ...call.mcp, input }, cwd, home);
  const kind = Object.hasOwn(agent.tools, name) ? agent.tools[name] : undefined;
  if (!kind) return undefined;
  if (kind !== "shell" && kind !== "leave-worktree")
    return (await import("./file-tools.ts")).fileLineOf(call, kind, agent.dialect, home);
  const fields = objectIn(input, "the tool's input");
  if (kind === "leave-worktree") {
    const discards = fields.action === "remove" && fields.discard_changes === true;
    return discards ? { command: `git worktree remove --force ${quote(cwd || ".")}`, cwd } : undefined;
  }
  // Monitor can also watch a socket.
  if (name === "Monitor" && fields.command === undefined) return undefined;
  return { command: textIn(fields, "command"), cwd: folderFrom(cwd, ...FOLDER.map((field) => fields[field])) };
}

/** The same before a call and after it. */
export function seatOf(call: ToolCall | undefined, session: string): Seat {
  if (!call) return { id: session };
  const { name, input, cwd, id } = call;
  const runsOn = name.toLowerCase() === "monitor" || at(input, "mode") === "async";
  return {
    id: session,
    call: id ?? sha256(JSON.stringify([session, name, at(input, "command") ?? input])).slice(0, 8),
    isBackground: runsOn || IN_BACKGROUND.some((field) => at(input, field) === true),
    workspace: cwd || undefined,
  };
}
