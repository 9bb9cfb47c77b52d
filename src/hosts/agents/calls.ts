import type { Line } from "../../guard/types.ts";
import { quote } from "../../syntax/shell/word.ts";
import { fileLineOf } from "./file-tools.ts";
import { folderFrom, objectIn, textIn } from "./payload.ts";
import { kindOf, type Tools } from "./tools.ts";

/** One call of an agent's tool. */
export interface ToolCall {
  readonly name: string;
  readonly input: unknown;
  /** Empty if the host does not say. */
  readonly cwd: string;
}

/** What there is to judge of a call, if anything. Throws on a malformed one. */
export function lineOf({ name, input, cwd }: ToolCall, tools: Tools, home: string | undefined): Line | undefined {
  const kind = kindOf(tools, name);
  if (kind !== "shell" && kind !== "leave-worktree") return kind && fileLineOf({ name, kind, input }, cwd, home);
  const fields = objectIn(input, "the tool's input");
  if (kind === "leave-worktree") {
    const discards = fields.action === "remove" && fields.discard_changes === true;
    return discards ? { command: `git worktree remove --force ${quote(cwd || ".")}`, cwd } : undefined;
  }
  // Monitor can also watch a socket.
  if (name === "Monitor" && fields.command === undefined) return undefined;
  return { command: textIn(fields, "command"), cwd: folderFrom(cwd, fields.cwd, fields.workdir, fields.dir_path) };
}
