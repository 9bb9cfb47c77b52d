import { existsSync, mkdirSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { listFolder, statIfPresent } from "../../../base/os/files.ts";
import { PRIVATE_FILE, PRIVATE_FOLDER, readJson, replaceJson } from "../../state/files.ts";
import { LIFETIME } from "../limits.ts";
import type { Entry } from "./entry.ts";
import { newestFile, partFolder, recordsFolder, sweepStamp } from "./layout.ts";

/** The line that a copy is kept for. */
export interface Occurrence {
  readonly id: string;
  /** Milliseconds since 1970. */
  readonly time: number;
  /** Redacted. */
  readonly command: string;
  readonly cwd: string;
}

/** What the store knows of one copy. The names of its files stay with their contents, in the vaults. */
export interface CopyRecord extends Occurrence {
  readonly version: 1;
  readonly vaults: readonly string[];
  /** Stands in for `time` in the order of the copies, if the clock has been set back. */
  readonly order?: number | undefined;
  /** Nothing said beforehand that these files would go: they come from a checkpoint. */
  readonly isUnforeseen?: boolean | undefined;
  /** The copy that an undo was putting back when it kept this one, until that undo has finished. */
  readonly unfinishedUndo?: string | undefined;
}

/** A record's file, which may be damaged or of a later version. */
export interface RecordFile {
  readonly id: string;
  /** A draft's copy is still being made, or was cut short. */
  readonly isDraft: boolean;
  readonly time: number;
  readonly record: CopyRecord | undefined;
}

export interface Part {
  readonly vault: string;
  readonly entries: readonly Entry[];
}

/** A copy with what it holds. */
export interface Copy extends CopyRecord {
  readonly parts: readonly Part[];
  /** Its record or a listing cannot be read, so it may have held more. */
  readonly isDamaged: boolean;
}

const recordPath = (store: string, id: string) => `${recordsFolder(store)}/${id}.json`;
const draftPath = (store: string, id: string) => `${recordsFolder(store)}/${id}.draft`;
const listingPath = (vault: string, id: string) => `${partFolder(vault, id)}/listing.json`;

const isCommitted = (store: string, id: string) => existsSync(recordPath(store, id));

export function newId(store: string): string {
  const id = Math.random().toString(16).slice(2, 10).padEnd(8, "0");
  return isCommitted(store, id) ? newId(store) : id;
}

export function scheduleSweep(store: string, time: number): void {
  writeFileSync(sweepStamp(store), "", PRIVATE_FILE);
  utimesSync(sweepStamp(store), new Date(time), new Date(time));
}

export function sweepNoLaterThan(store: string, time: number): void {
  if ((statIfPresent(sweepStamp(store))?.mtimeMs ?? Number.POSITIVE_INFINITY) > time) scheduleSweep(store, time);
}

/** A new copy's place in the order, where its time would not do. */
export function nextOrder(store: string, time: number): number | undefined {
  const newest = Number(readJson<{ time: number }>(newestFile(store))?.time) || 0;
  const order = newest >= Date.now() ? newest + 1 : undefined;
  replaceJson(newestFile(store), { time: order ?? Math.max(newest, time) });
  return order;
}

/** The draft comes before any content, so that a sweep finds whatever a killed process leaves. */
export function writeDraft(store: string, record: CopyRecord): void {
  sweepNoLaterThan(store, record.time + LIFETIME);
  mkdirSync(recordsFolder(store), PRIVATE_FOLDER);
  writeFileSync(draftPath(store, record.id), JSON.stringify(record), PRIVATE_FILE);
}

/** A copy exists from this rename on, so a killed process never leaves half of one. */
export const commitDraft = (store: string, id: string): void => renameSync(draftPath(store, id), recordPath(store, id));

export const recordOf = ({ parts: _, isDamaged: __, ...record }: Copy): CopyRecord => record;

export const rewriteRecord = (store: string, record: CopyRecord): void =>
  replaceJson(recordPath(store, record.id), record);

export const writeListing = (vault: string, id: string, entries: readonly Entry[]): void =>
  replaceJson(listingPath(vault, id), entries);

const isEntry = (entry: Partial<Entry> | null) =>
  typeof entry?.path === "string" && typeof entry.mode === "number" && typeof entry.kind === "string";

function readListing(vault: string, id: string): Entry[] | undefined {
  const listing = readJson<Entry[]>(listingPath(vault, id));
  return Array.isArray(listing) && listing.every(isEntry) ? listing : undefined;
}

function readRecordFile(store: string, name: string, since = 0): RecordFile | undefined {
  const path = `${recordsFolder(store)}/${name}`;
  const [, id, ending] = /^(\w+)\.(json|draft)$/.exec(name) ?? [];
  const written = statIfPresent(path)?.mtimeMs;
  if (!id || written === undefined || written < since) return undefined;
  const read = readJson<CopyRecord>(path);
  const hasFields = typeof read?.time === "number" && typeof read.command === "string" && typeof read.cwd === "string";
  const record = hasFields && read.version === 1 && read.id === id && Array.isArray(read.vaults) ? read : undefined;
  // Whichever is earlier, so that neither a restored backup nor a wrong clock makes a copy last longer.
  return { id, isDraft: ending === "draft", time: Math.min(record?.time ?? written, written), record };
}

const orderOf = ({ record, time }: RecordFile) => record?.order ?? record?.time ?? time;

/** Newest first. */
export const readRecordFiles = (store: string, since?: number): RecordFile[] =>
  listFolder(recordsFolder(store))
    .flatMap((name) => readRecordFile(store, name, since) ?? [])
    .sort((a, b) => orderOf(b) - orderOf(a));

export const hasExpired = ({ time }: RecordFile): boolean => Date.now() - time >= LIFETIME;

export const entriesOf = ({ parts }: Pick<Copy, "parts">): Entry[] => parts.flatMap(({ entries }) => entries);

function withParts(store: string, { id, time, record: sound }: RecordFile): Copy {
  const record = sound ?? { version: 1, id, time, command: "", cwd: "", vaults: [store] };
  const listings = record.vaults.map((vault) => ({ vault, entries: readListing(vault, id) }));
  // A vault that is missing may lie on a disk that is not mounted.
  const isDamaged = !sound || listings.some(({ vault, entries }) => !entries && existsSync(vault));
  return { ...record, parts: listings.map(({ vault, entries = [] }) => ({ vault, entries })), isDamaged };
}

export function readCopy(store: string, id: string): Copy | undefined {
  const file = readRecordFile(store, `${id}.json`);
  return file && withParts(store, file);
}

/** The copies that have not expired, newest first. With `since`, only those that were written from then on. */
export const readCopies = (store: string, since?: number): Copy[] =>
  readRecordFiles(store, since)
    .filter((file) => !file.isDraft && !hasExpired(file))
    .map((file) => withParts(store, file));

/** The record turns into a draft first, so that a kill leaves no copy that lacks files. */
export function removeCopy(store: string, id: string, vaults: readonly string[]): void {
  if (isCommitted(store, id)) renameSync(recordPath(store, id), draftPath(store, id));
  for (const vault of new Set([store, ...vaults])) rmSync(partFolder(vault, id), { recursive: true, force: true });
  // The draft outlasts a disk that is not mounted, so that a later sweep can finish.
  if (vaults.every((vault) => existsSync(vault))) forgetCopy(store, id);
}

export const forgetCopy = (store: string, id: string): void => rmSync(draftPath(store, id), { force: true });
