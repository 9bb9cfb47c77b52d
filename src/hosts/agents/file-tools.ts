// Reads a file tool's call. The hosts spell the same few fields in several ways, and load each other's hooks, so every
// spelling is taken from every host. What a tool would write goes no further than this file and `rewrites.ts`.
import { followLinks } from "../../base/os/links.ts";
import { expandHome, from, normalise } from "../../base/paths.ts";
import type { Line } from "../../guard/types.ts";
import { textsFoundBy } from "../../model/shown.ts";
import type { FileOperation } from "../../model/subject.ts";
import { readPatch } from "../../programs/files/apply-patch.ts";
import { objectIn, type Payload } from "./payload.ts";
import { keepsContent, removesMost } from "./rewrites.ts";
import type { ToolKind } from "./tools.ts";

const PATH = ["file_path", "filePath", "path", "notebook_path", "absolute_path"];
const CONTENT = ["content", "file_text"];
const OLD_TEXT = ["old_string", "oldString", "old_str"];
const NEW_TEXT = ["new_string", "newString", "new_str"];
const PATCH = ["patch", "patchText", "input", "command"];
const SEARCHED = [...PATH, "paths", "dir_path"];
const NAME_PATTERN = ["glob", "include", "include_pattern"];

const MOST_PATHS_NAMED = 10;

/** The absolute form of a path in the call. */
type Locate = (path: string) => string;

const textsIn = (input: Payload, fields: readonly string[]): string[] =>
  fields.flatMap((field) => input[field]).filter((value) => typeof value === "string");

function requiredIn(input: Payload, fields: readonly string[], what: string): string {
  const value = textsIn(input, fields).find(Boolean);
  if (value === undefined) throw new Error(`bad payload: the tool's input has no ${what}`);
  return value;
}

const written = (path: string, content: string | undefined, locate: Locate): FileOperation => ({
  action: content !== undefined && keepsContent(locate(path), content) ? "edit" : "write",
  path,
});

const edited = (path: string, removed: readonly string[], added: readonly string[], locate: Locate): FileOperation => ({
  action: removesMost(locate(path), removed.join("\n"), added.join("\n")) ? "write" : "edit",
  path,
});

function patched(patch: string, locate: Locate): FileOperation[] {
  return readPatch(patch).map(({ operation, added, removed }) => {
    if (operation.action === "write") return written(operation.path, added.join("\n"), locate);
    return operation.action === "edit" ? edited(operation.path, removed, added, locate) : operation;
  });
}

function changed(kind: ToolKind, input: Payload, locate: Locate): FileOperation {
  const path = requiredIn(input, PATH, "path");
  if (kind === "delete") return { action: "delete", path };
  if (input.command === "view") return { action: "read", path };
  if (kind === "write" || input.command === "create") return written(path, textsIn(input, CONTENT)[0], locate);
  const edits = Array.isArray(input.edits) ? input.edits.map((edit) => objectIn(edit, "an edit")) : [input];
  const textsOf = (fields: readonly string[]) => edits.flatMap((edit) => textsIn(edit, fields));
  const [removed, added] = [textsOf(OLD_TEXT), textsOf(NEW_TEXT)];
  // With no text to look for, some tools write the whole file.
  return removed[0] === "" ? written(path, added.join("\n"), locate) : edited(path, removed, added, locate);
}

function read(input: Payload): FileOperation[] {
  const globs = textsIn(input, ["include", "paths"]);
  if (globs.length === 0) return [{ action: "read", path: requiredIn(input, PATH, "path") }];
  return globs.map((path) => ({ action: "read", path, isGlob: true, excerpt: { inFolders: ["*"] } }));
}

/** A search passes over what git ignores, unless it is named or a pattern asks for it. */
function searched(input: Payload, tool: string): FileOperation[] {
  const listsByDefault = tool === "Grep" || tool === "rg";
  const { output_mode: mode = listsByDefault ? "files_with_matches" : "content", names_only: listsNames } = input;
  if (mode !== "content" || listsNames === true) return [];
  const hasContext = ["-A", "-B", "-C", "context", "before", "after", "multiline"].some((field) => input[field]);
  const excerpt = {
    holding: hasContext ? undefined : textsFoundBy(textsIn(input, ["pattern"])),
    ignoresCase: input["-i"] === true || (tool === "grep_search" && input.case_sensitive !== true),
    inFolders: textsIn(input, NAME_PATTERN).map((glob) => glob.replace(/^\*\*\//, "")),
  };
  const paths = textsIn(input, SEARCHED);
  return (paths.length > 0 ? paths : ["."]).map((path) => ({ action: "read", path, excerpt }));
}

function operationsOf({ name, kind, input }: FileCall, locate: Locate): FileOperation[] {
  // Copilot sends a patch as it is, and calls it `Edit` to a hook in Claude Code's form.
  if (typeof input === "string" && (kind === "patch" || kind === "edit")) return patched(input, locate);
  const fields = objectIn(input, "the tool's input");
  if (kind === "patch") return patched(requiredIn(fields, PATCH, "patch"), locate);
  if (kind === "read") return read(fields);
  return kind === "search" ? searched(fields, name) : [changed(kind, fields, locate)];
}

/** A link must not hide that the file is one of the guard's own, or of the system's. */
function behindLink({ action, path }: FileOperation, locate: Locate): FileOperation[] {
  const spelled = locate(path);
  const real = action === "write" || action === "edit" ? followLinks(spelled) : spelled;
  return normalise(real) === normalise(spelled) ? [] : [{ action: "edit", path: real }];
}

interface FileCall {
  readonly name: string;
  readonly kind: ToolKind;
  readonly input: unknown;
}

/** Undefined if the call touches no file. */
export function fileLineOf(call: FileCall, cwd: string, home: string | undefined): Line | undefined {
  const locate: Locate = (path) => from(cwd, expandHome(path, home));
  const named = operationsOf(call, locate);
  const operations = [...named, ...named.flatMap((operation) => behindLink(operation, locate))];
  const paths = named.slice(0, MOST_PATHS_NAMED).map(({ path }) => path);
  return operations.length > 0 ? { command: [call.name, ...paths].join(" "), operations, cwd } : undefined;
}
