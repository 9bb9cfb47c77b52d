// Reads a file tool's call. The hosts spell the same few fields in several ways, and load each other's hooks, so every
// spelling is taken from every host. What a tool would write goes no further than this file and `rewrites.ts`.

import type { Dialect, FileToolKind, ToolCall } from "../../agents/shared/agent.ts";
import { objectIn, type Payload } from "../../agents/shared/payload.ts";
import { attempt } from "../../base/attempt.ts";
import { isUnder, matchesPattern } from "../../base/glob.ts";
import { Budget } from "../../base/limits.ts";
import { realDisk } from "../../base/os/disk.ts";
import { followLinks } from "../../base/os/links.ts";
import { expandHome, from, normalise, seenFrom } from "../../base/paths.ts";
import { isSecretFile } from "../../base/secrets/files.ts";
import type { Line } from "../../guard/types.ts";
import { textsFoundBy } from "../../model/shown.ts";
import type { FileOperation } from "../../model/subject.ts";
import { readPatch } from "../../programs/files/apply-patch.ts";
import { expandBraces } from "../../syntax/shell/braces.ts";
import { filesIn } from "./files-in.ts";
import { keepsContent, removesMost } from "./rewrites.ts";

const PATH = ["file_path", "filePath", "path", "notebook_path", "absolute_path"];
const CONTENT = ["content", "file_text"];
const OLD_TEXT = ["old_string", "oldString", "old_str", "oldText", "old_text"];
const NEW_TEXT = ["new_string", "newString", "new_str", "newText", "new_text"];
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

function changed(kind: FileToolKind, path: string, input: Payload, locate: Locate): FileOperation {
  if (kind === "delete") return { action: "delete", path };
  if (kind === "read" || input.command === "view") return { action: "read", path };
  if (input.mode === "append") return { action: "edit", path };
  if (kind === "write" || input.command === "create") return written(path, textsIn(input, CONTENT)[0], locate);
  const edits = Array.isArray(input.edits) ? input.edits.map((edit) => objectIn(edit, "an edit")) : [input];
  const textsOf = (fields: readonly string[]) => edits.flatMap((edit) => textsIn(edit, fields));
  const [removed, added] = [textsOf(OLD_TEXT), textsOf(NEW_TEXT)];
  // With no text to look for, some tools write the whole file.
  return removed[0] === "" ? written(path, added.join("\n"), locate) : edited(path, removed, added, locate);
}

/** `*.{env,js}` is two patterns, and to some tools so is `*.env,*.js`. One with too many may match anything. */
const alternativesIn = (glob: string): string[] =>
  (attempt(() => expandBraces([...glob], new Budget())) ?? [["*"]]).flatMap((each) => each.join("").split(/[ ,]/));

/** A search passes over what git ignores, unless it is named or a pattern asks for it. */
function searched(kind: FileToolKind, paths: string[], input: Payload, locate: Locate): FileOperation[] {
  const mode = input.output_mode ?? (kind === "search" ? "content" : "files_with_matches");
  if (mode !== "content" || input.names_only === true) return [];
  const hasContext = ["-A", "-B", "-C", "context", "before", "after", "multiline"].some((field) => input[field]);
  const globs = textsIn(input, NAME_PATTERN)
    .flatMap(alternativesIn)
    .map((glob) => glob.replace(/^\*\*\//, ""));
  const excerpt = {
    holding: hasContext ? undefined : textsFoundBy(textsIn(input, ["pattern"])),
    ignoresCase: input["-i"] === true || input.ignoreCase === true || input.case_sensitive === false,
    inFolders: globs,
  };
  // A search of every file for something that cannot be told is no search for secrets.
  const asked = excerpt.holding ? globs : globs.filter((glob) => !/^\*+$|\/\*+$/.test(glob));
  const isAskedFor = (file: string) =>
    isSecretFile(file) &&
    asked.some((glob) => isUnder(`**/${glob}`, seenFrom(normalise(locate(".")), normalise(file)), matchesPattern));
  const below = asked.length > 0 ? paths.flatMap((path) => filesIn(locate(path)).filter(isAskedFor)) : [];
  return [...paths, ...below].map((path) => ({ action: "read", path, excerpt }));
}

function operationsOf(
  call: ToolCall,
  kind: FileToolKind,
  dialect: Pick<Dialect, "paths">,
  locate: Locate,
): FileOperation[] {
  // Copilot sends a patch as it is, and calls it `Edit` to a hook in Claude Code's form.
  if (typeof call.input === "string" && (kind === "patch" || kind === "edit")) return patched(call.input, locate);
  const input = objectIn(call.input, "the tool's input");
  if (kind === "patch") return patched(requiredIn(input, PATCH, "patch"), locate);
  const disk = { has: (path: string) => realDisk.kindOf(path) !== undefined, filesIn };
  const meant = (path: string) => dialect.paths?.(path, call, disk) ?? [path];
  if (kind === "search" || kind === "search-for-files") {
    const paths = textsIn(input, SEARCHED).filter(Boolean).flatMap(meant);
    const defaults = call.name === "grep_search" ? { case_sensitive: false } : {};
    return searched(kind, paths.length > 0 ? paths : ["."], { ...defaults, ...input }, locate);
  }
  const globs = kind === "read" ? textsIn(input, ["include", "paths"]).flatMap(meant) : [];
  if (globs.length > 0)
    return [...new Set([...globs, ...globs.flatMap(alternativesIn)])].map((path) => ({
      action: "read",
      path,
      isGlob: true,
      excerpt: { inFolders: ["*"] },
    }));
  const files = Array.isArray(input.files) ? input.files : [input];
  return files
    .flatMap((file) => meant(typeof file === "string" ? file : requiredIn(objectIn(file, "a file"), PATH, "path")))
    .map((path) => changed(kind, path, input, locate));
}

/** A link must not hide that the file is one of the guard's own, or of the system's. */
function behindLink({ action, path }: FileOperation, locate: Locate): FileOperation[] {
  const spelled = locate(path);
  const real = action === "write" || action === "edit" ? followLinks(spelled) : spelled;
  return normalise(real) === normalise(spelled) ? [] : [{ action: "edit", path: real }];
}

/** Undefined if the call touches no file. */
export function fileLineOf(
  call: ToolCall,
  kind: FileToolKind,
  dialect: Pick<Dialect, "paths">,
  home: string | undefined,
): Line | undefined {
  const { cwd } = call;
  const locate: Locate = (path) => from(cwd, expandHome(path, home));
  const named = operationsOf(call, kind, dialect, locate);
  const operations = [...named, ...named.flatMap((operation) => behindLink(operation, locate))];
  const paths = named.slice(0, MOST_PATHS_NAMED).map(({ path }) => path);
  return operations.length > 0 ? { command: [call.name, ...paths].join(" "), operations, cwd } : undefined;
}
