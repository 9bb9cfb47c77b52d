import { counted, size } from "../../base/amounts.ts";
import { seenFrom } from "../../base/paths.ts";
import { cutToFit, oneLine } from "../../base/text.ts";
import { filesAmong, sizeOf } from "../../guard/copies/store/entry.ts";
import { type Copy, entriesOf } from "../../guard/copies/store/records.ts";
import type { UndoReport } from "../../guard/copies/undo.ts";

const MOST_FILES_SHOWN = 10;
const LONGEST_LINE = 60;
const UNITS = [
  ["day", 24 * 3600],
  ["hour", 3600],
  ["minute", 60],
] as const;

function ageOf({ time }: Copy): string {
  const seconds = (Date.now() - time) / 1000;
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? [];
  return unit && length ? `${counted(Math.floor(seconds / length), unit)} ago` : "just now";
}

const lineOf = ({ command }: Copy) => cutToFit(oneLine(command), LONGEST_LINE);
const pathsOf = (copy: Copy) => filesAmong(entriesOf(copy)).map(({ path }) => path);

export function asJson(copy: Copy): object {
  const { id, time, command, cwd } = copy;
  const age = Math.max(Math.round((Date.now() - time) / 1000), 0);
  const files = pathsOf(copy);
  return { id, time: new Date(time).toISOString(), age, command, cwd, files, size: sizeOf(entriesOf(copy)) };
}

const row = (id: string, age: string, files: string, bytes: string, line: string) =>
  `${id.padEnd(8)}  ${age.padEnd(14)}  ${files.padStart(5)}  ${bytes.padStart(8)}  ${line}`;

export function describeList(copies: readonly Copy[]): string {
  const rowOf = (copy: Copy) => {
    const where = copy.cwd && `  (in ${oneLine(copy.cwd)})`;
    return row(copy.id, ageOf(copy), `${pathsOf(copy).length}`, size(sizeOf(entriesOf(copy))), lineOf(copy) + where);
  };
  return [row("ID", "Age", "Files", "Size", "Line"), ...copies.map(rowOf)].join("\n");
}

export const describeFiles = (copy: Copy): string =>
  [describeList([copy]), "", ...pathsOf(copy).map(oneLine)].join("\n");

/** Empty if nothing could be put back. `older` is the copy before this one. */
export function describeUndo(copy: Copy, report: UndoReport, cwd: string, older: Copy | undefined): string {
  const { restored, replaced, movedAside, failures } = report;
  const origin = `before "${lineOf(copy)}" (${ageOf(copy)})`;
  const shown = (path: string) => oneLine(cwd ? seenFrom(cwd, path) : path);
  if (restored.length === 0 && failures.length === 0) {
    const hint = older ? `\nThe copy before that is of "${lineOf(older)}": secondlook undo ${older.id}` : "";
    return `Nothing to restore: the files are as they were ${origin}.${hint}`;
  }
  const files = filesAmong(restored);
  const [named, noun] = files.length > 0 ? [files, "file"] : [restored, "folder"];
  const more = named.length - MOST_FILES_SHOWN;
  const lines = [
    named.length > 0 && `Restored ${counted(named.length, noun)} from ${origin}:`,
    ...named.slice(0, MOST_FILES_SHOWN).map(({ path }) => `  ${shown(path)}`),
    more > 0 && `  and ${more} more (secondlook undo --list ${copy.id})`,
    ...movedAside.map((path) => `What was in the way is now ${shown(path)}.`),
    replaced && 'What this replaced is now the newest copy: "secondlook undo" again goes back.',
  ];
  return lines.filter(Boolean).join("\n");
}

export function describeFailures({ id }: Copy, failures: readonly string[]): string {
  const more = failures.length - MOST_FILES_SHOWN;
  return [
    ...failures.slice(0, MOST_FILES_SHOWN).map((failure) => `Not restored: ${oneLine(failure)}.`),
    ...(more > 0 ? [`Nor were ${more} more.`] : []),
    `The copy is still there. To try again: secondlook undo ${id}`,
  ].join("\n");
}
