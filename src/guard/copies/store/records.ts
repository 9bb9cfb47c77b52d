import { existsSync, mkdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { listFolder } from "../../../base/os/files.ts";
import { PRIVATE_FILE, PRIVATE_FOLDER, readJson } from "../../state/files.ts";
import { LIFETIME } from "../limits.ts";
import type { Entry } from "./entry.ts";
import { partFolder, recordsFolder, sweepStamp } from "./layout.ts";

/** What the store knows of one copy. The names of its files stay with their contents, in the vaults. */
export interface CopyRecord {
  readonly version: 1;
  readonly id: string;
  /** Milliseconds since 1970. */
  readonly time: number;
  /** Redacted. */
  readonly command: string;
  readonly cwd: string;
  readonly vaults: readonly string[];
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

const recordPath = (store: string, id: string) => `${recordsFolder(store)}/${id}.json`;
const draftPath = (store: string, id: string) => `${recordsFolder(store)}/${id}.draft`;
const listingPath = (vault: string, id: string) => `${partFolder(vault, id)}/listing.json`;

export const isCommitted = (store: string, id: string): boolean => existsSync(recordPath(store, id));

export function newId(store: string): string {
  const id = Math.random().toString(16).slice(2, 10).padEnd(8, "0");
  return isCommitted(store, id) ? newId(store) : id;
}

export function scheduleSweep(store: string, time: number): void {
  writeFileSync(sweepStamp(store), "", PRIVATE_FILE);
  utimesSync(sweepStamp(store), new Date(time), new Date(time));
}

/** The draft comes before any content, so that a sweep finds whatever a killed process leaves. */
export function writeDraft(store: string, record: CopyRecord): void {
  if (!existsSync(sweepStamp(store))) scheduleSweep(store, record.time + LIFETIME);
  mkdirSync(recordsFolder(store), PRIVATE_FOLDER);
  writeFileSync(draftPath(store, record.id), JSON.stringify(record), PRIVATE_FILE);
}

/** A copy exists from this rename on, so a killed process never leaves half of one. */
export const commitDraft = (store: string, id: string): void => renameSync(draftPath(store, id), recordPath(store, id));

function replaceJson(path: string, value: object): void {
  writeFileSync(`${path}.${process.pid}`, JSON.stringify(value), PRIVATE_FILE);
  renameSync(`${path}.${process.pid}`, path);
}

export const markFinished = (store: string, { version, id, time, command, cwd, vaults }: CopyRecord): void =>
  replaceJson(recordPath(store, id), { version, id, time, command, cwd, vaults });

export const writeListing = (vault: string, id: string, entries: readonly Entry[]): void =>
  replaceJson(listingPath(vault, id), entries);

/** Undefined if its disk is not mounted, or its repository has gone. */
const readListing = (vault: string, id: string): Entry[] | undefined => readJson(listingPath(vault, id));

/** Newest first. */
export function readRecordFiles(store: string): RecordFile[] {
  const files = listFolder(recordsFolder(store)).flatMap((name): RecordFile[] => {
    const path = `${recordsFolder(store)}/${name}`;
    const [, id, ending] = /^(\w+)\.(json|draft)$/.exec(name) ?? [];
    const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    if (!id || written === undefined) return [];
    const content = readJson<CopyRecord>(path);
    const record = content?.version === 1 && content.id === id && Array.isArray(content.vaults) ? content : undefined;
    // Whichever is earlier, so that neither a restored backup nor a wrong clock makes a copy last longer.
    return [{ id, isDraft: ending === "draft", time: Math.min(record?.time ?? written, written), record }];
  });
  return files.sort((a, b) => (b.record?.time ?? b.time) - (a.record?.time ?? a.time));
}

export const hasExpired = ({ time }: RecordFile): boolean => Date.now() - time >= LIFETIME;

/** A copy with what it holds. */
export interface Copy extends CopyRecord {
  readonly parts: readonly { readonly vault: string; readonly entries: readonly Entry[] }[];
}

export const entriesOf = ({ parts }: Copy): Entry[] => parts.flatMap(({ entries }) => entries);

/** The copies that can be put back, newest first. Each is read only when it is reached. */
export function* readCopies(store: string): Generator<Copy> {
  for (const file of readRecordFiles(store)) {
    if (!file.record || file.isDraft || hasExpired(file)) continue;
    const parts = file.record.vaults.map((vault) => ({ vault, entries: readListing(vault, file.id) ?? [] }));
    yield { ...file.record, parts };
  }
}

/** Leaves out those that are wholly out of reach. */
export const copiesToList = (store: string): Copy[] =>
  [...readCopies(store)].filter((copy) => entriesOf(copy).length > 0);

/** The record turns into a draft first, so that a kill leaves no copy that lacks files. */
export function removeCopy(store: string, id: string, vaults: readonly string[]): void {
  if (isCommitted(store, id)) renameSync(recordPath(store, id), draftPath(store, id));
  for (const vault of new Set([store, ...vaults])) rmSync(partFolder(vault, id), { recursive: true, force: true });
  // The draft outlasts a disk that is not mounted, so that a later sweep can finish.
  if (vaults.every((vault) => existsSync(vault))) forgetCopy(store, id);
}

export const forgetCopy = (store: string, id: string): void => rmSync(draftPath(store, id), { force: true });
