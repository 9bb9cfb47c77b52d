import { counted, size } from "../../base/amounts.ts";
import { groupBy } from "../../base/group-by.ts";
import { seenFrom } from "../../base/paths.ts";
import { cutToFit, oneLine } from "../../base/text.ts";
import { namedFrom } from "../../guard/copies/notes.ts";
import { type Entry, filesAmong, sizeOf } from "../../guard/copies/store/entry.ts";
import { type Copy, entriesOf } from "../../guard/copies/store/records.ts";
import type { UndoReport } from "../../guard/copies/undo.ts";
import { quote } from "../../syntax/shell/word.ts";

const MOST_FILES_SHOWN = 10;
const LONGEST_LINE = 60;
const UNITS = [
  ["day", 24 * 3600],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** `isOpen` if its line may still be running, or be waiting for an answer. */
export type Listed = Copy & { readonly isOpen: boolean };

function ageOf({ time }: Copy): string {
  const seconds = (Date.now() - time) / 1000;
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? [];
  return unit && length ? `${counted(Math.floor(seconds / length), unit)} ago` : "just now";
}

const lineOf = ({ command }: Copy) => cutToFit(oneLine(command), LONGEST_LINE);
export const pathsOf = (copy: Copy): string[] => filesAmong(entriesOf(copy)).map(({ path }) => path);

/** What its line has taken. If nothing has been seen to go, all that it holds. */
function filesOf(copy: Copy): Entry[] {
  const files = filesAmong(entriesOf(copy));
  return files.some(({ fate }) => fate) ? files.filter(({ fate }) => fate) : files;
}

function fateOf({ fate, left }: Entry, { isOpen }: Listed): string {
  if (!fate) return isOpen ? "not taken yet" : "kept";
  const ifThere = fate === "lost" ? "overwritten" : "changed";
  return (left === null ? "deleted" : ifThere) + (fate === "meanwhile" ? " meanwhile" : "");
}

/** `2 deleted, 1 changed` */
function tookOf(copy: Listed): string {
  const byFate = groupBy(filesOf(copy), (entry) => fateOf(entry, copy));
  return [
    ...Array.from(byFate, ([fate, files]) => `${files.length} ${fate}`),
    ...(copy.isDamaged ? ["damaged"] : []),
  ].join(", ");
}

export function asJson(copy: Listed): object {
  const { id, time, command, cwd } = copy;
  const age = Math.max(Math.round((Date.now() - time) / 1000), 0);
  const [files, took] = [filesOf(copy), tookOf(copy)];
  return {
    id,
    time: new Date(time).toISOString(),
    age,
    command,
    cwd,
    files: files.map(({ path }) => path),
    size: sizeOf(files),
    took,
  };
}

const row = (id: string, age: string, files: string, bytes: string, line: string) =>
  `${id.padEnd(8)}  ${age.padEnd(14)}  ${files.padStart(5)}  ${bytes.padStart(8)}  ${line}`;

export function describeList(copies: readonly Listed[]): string {
  const rowOf = (copy: Listed) => {
    const [files, where] = [filesOf(copy), copy.cwd && `  (in ${oneLine(copy.cwd)})`];
    const names = files.length > 0 ? `: ${namedFrom(copy.cwd, files)}` : "";
    const head = row(copy.id, ageOf(copy), `${files.length}`, size(sizeOf(files)), lineOf(copy) + where);
    return `${head}\n${" ".repeat(10)}${tookOf(copy)}${names}`;
  };
  return [row("ID", "Age", "Files", "Size", "Line"), ...copies.map(rowOf)].join("\n");
}

export const describeFiles = (copy: Listed): string =>
  [describeList([copy]), "", ...filesOf(copy).map(({ path }) => oneLine(path))].join("\n");

const shown = (path: string, cwd: string) => oneLine(cwd ? seenFrom(cwd, path) : path);

export function listOf(files: readonly { path: string }[], cwd: string): string {
  const more = files.length - MOST_FILES_SHOWN;
  const lines = files.slice(0, MOST_FILES_SHOWN).map(({ path }) => `  ${shown(path, cwd)}`);
  return [...lines, ...(more > 0 ? [`  and ${more} more`] : [])].join("\n");
}

/** Empty if nothing could be put back. `older` is the copy before this one. */
export function describeUndo(copy: Copy, report: UndoReport, cwd: string, older: Copy | undefined): string {
  const { restored, replaced, movedAside, failures } = report;
  const origin = `before "${lineOf(copy)}" (${ageOf(copy)})`;
  if (restored.length === 0 && failures.length === 0) {
    const hint = older ? `\nThe copy before that is of "${lineOf(older)}": secondlook undo ${older.id}` : "";
    return `Nothing to restore: the files are as they were ${origin}.${hint}`;
  }
  const files = filesAmong(restored);
  const [named, noun] = files.length > 0 ? [files, "file"] : [restored, "folder"];
  const lines = [
    named.length > 0 && `Restored ${counted(named.length, noun)} from ${origin}:\n${listOf(named, cwd)}`,
    ...movedAside.map((path) => `What was in the way is now ${shown(path, cwd)}.`),
    replaced && `What this replaced is kept: "secondlook undo ${replaced}" goes back.`,
  ];
  return lines.filter(Boolean).join("\n");
}

export function describeChanged(name: string, files: readonly { path: string }[], cwd: string): string {
  const again = `secondlook undo ${oneLine(quote(name))}`;
  return `Not restored, having changed since that line:\n${listOf(files, cwd)}\n"${again} --diff" shows how, and "${again} --yes" replaces them.`;
}

export function describeFailures({ id }: Copy, failures: readonly string[]): string {
  const more = failures.length - MOST_FILES_SHOWN;
  return [
    ...failures.slice(0, MOST_FILES_SHOWN).map((failure) => `Not restored: ${oneLine(failure)}.`),
    ...(more > 0 ? [`Nor were ${more} more.`] : []),
    `The copy is still there. To try again: secondlook undo ${id}`,
  ].join("\n");
}
