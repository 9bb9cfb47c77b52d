import { LimitReached } from "../../base/limits.ts";
import { fileKey, isSocket } from "../../base/paths.ts";
import type { Knowledge } from "./frame.ts";
import type { Redirect } from "./invocation.ts";
import { type Stream, soleHole, type Word } from "./word.ts";

const SUSPICION: readonly Stream["origin"][] = ["typed", "program", "unseen", "file", "decoded", "download"];

export const isUntrusted = (origin: Stream["origin"] | undefined) => origin === "download" || origin === "decoded";

/** Bounds `Stream.files`, which is copied as it flows. */
const MOST_FILES = 5000;

function both<Item>(first: readonly Item[] | undefined, second: readonly Item[] | undefined) {
  if (!first || !second) return first ?? second;
  if (first.length + second.length > MOST_FILES) throw new LimitReached("5,000 files in one output");
  return [...first, ...second];
}

/** Two outputs, one after the other. */
export function concatenate(first: Stream | undefined, second: Stream | undefined): Stream | undefined {
  if (!first || !second) return first ?? second;
  const worse = SUSPICION.indexOf(first.origin) > SUSPICION.indexOf(second.origin) ? first : second;
  const text = first.text === undefined || second.text === undefined ? undefined : first.text + second.text;
  return { ...worse, text, files: both(first.files, second.files), open: both(first.open, second.open) };
}

/** What reading a file would give: a pipe's content, what the line put there, or just "a file". */
export function contentOf(file: Word, cwd: string | undefined, { files }: Knowledge): Stream {
  const hole = soleHole(file);
  if (hole?.isPipe && hole.stream) return hole.stream;
  if (file.text === "/dev/null") return { origin: "typed", text: "" };
  if (isSocket(file.text)) return { origin: "download" };
  const key = fileKey(file.marked, cwd);
  return { ...(files.get(key) ?? { origin: "file", files: [file] }), open: [key] };
}

export function rememberWrite({ mode, target }: Redirect, content: Stream, cwd: string | undefined, known: Knowledge) {
  const key = fileKey(target.marked, cwd);
  const before = mode === "append" ? known.files.get(key) : undefined;
  const written = concatenate(before, content) ?? content;
  // A file that some program generated is a file like any other.
  if (written.origin === "program" && !written.files) known.files.delete(key);
  else known.files.set(key, { ...written, producer: undefined });
}
