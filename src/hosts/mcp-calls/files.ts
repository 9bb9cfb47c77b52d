import type { FileToolKind } from "../../agents/shared/agent.ts";
import type { Line } from "../../guard/types.ts";
import { fileLineOf } from "../agents/file-tools.ts";
import { contextOf } from "./places.ts";
import { type Request, textsIn } from "./request.ts";

/** By the ends of their names. */
const FILE_TOOLS: readonly (readonly [FileToolKind | "move", readonly string[]])[] = [
  ["write", ["write_file", "create_file", "create_text_file", "create_new_file"]],
  ["edit", ["edit_file", "edit_block", "replace_text_in_file"]],
  ["delete", ["delete_file", "remove_file", "delete_directory", "remove_directory"]],
  ["move", ["move_file", "rename_file"]],
  ["read", ["read_file", "read_text_file", "read_media_file", "read_multiple_files"]],
];
const PATH_ARGUMENTS = ["path", "paths", "file_path", "relative_path", "path_in_project", "source", "source_path"];
/** With one of these, the path is in a forge's repository or a bucket, or nothing is changed. */
const NOT_ON_DISK = ["repo", "branch", "project_id", "bucket", "is_url", "dry_run"];

export function fileLineIn(request: Request): Line | undefined {
  const { tool, words, input, home } = request;
  const [kind] = FILE_TOOLS.find(([, names]) => names.some((name) => words.join("_").endsWith(name))) ?? [];
  const paths = textsIn(input, PATH_ARGUMENTS);
  const [path] = paths;
  if (!kind || !path || NOT_ON_DISK.some((name) => input.get(name))) return undefined;

  const context = contextOf(request);
  // A relative path starts at the server's own folder, which is only likely to be the agent's.
  const runs = context.runs ?? (paths.every((each) => /^[/~]/.test(each)) ? "here" : undefined);
  if (kind === "move") {
    const [to] = textsIn(input, ["destination", "destination_path", "new_path"]);
    return to
      ? { ...context, runs, command: `${tool} ${path} ${to}`, operations: [{ action: "move", path, to }] }
      : undefined;
  }
  const fields = { ...Object.fromEntries(input), paths: undefined, files: paths };
  const line = fileLineOf({ name: tool, input: fields, cwd: context.cwd }, kind, {}, home);
  return line && { ...line, ...context, runs };
}
