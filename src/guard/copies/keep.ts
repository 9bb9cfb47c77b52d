import { mkdirSync, readlinkSync } from "node:fs";
import { nameFromBytes, onDisk } from "../../base/os/file-names.ts";
import { errorCode } from "../../base/os/files.ts";
import { parentOf } from "../../base/paths.ts";
import type { AtStake } from "../../model/finding.ts";
import { redactRecognised } from "../secrets/redact.ts";
import { PRIVATE_FOLDER } from "../state/files.ts";
import { type Allowance, NoCopy } from "./limits.ts";
import { removeUnusedContents, storeContent } from "./store/contents.ts";
import { attributesOf, type Entry, isAsSeen, lookAt, type Seen } from "./store/entry.ts";
import { contentsFolder, partFolder } from "./store/layout.ts";
import { type CopyRecord, commitDraft, newId, removeCopy, writeDraft, writeListing } from "./store/records.ts";
import { forgetNewest } from "./store/repeat.ts";
import { addToTally } from "./store/tally.ts";
import { checkRoom, prepareVault, type VaultFinder } from "./store/vaults.ts";
import { survey } from "./survey.ts";

/** Paths that are copied whole or not at all. */
export type Wanted = Pick<AtStake, "paths" | "except">;

/** What a copy would hold of one of those. */
export interface Prospect {
  readonly seen: readonly (Seen & { readonly vault: string })[];
  readonly secrets: readonly string[];
  /** Why it would hold nothing. */
  readonly obstacle?: string;
}

const CAUSES: Readonly<Record<string, string>> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EROFS: "the disk is read-only",
  EACCES: "permission was denied",
  EPERM: "permission was denied",
};

/** A system error's own message would quote a path in the store. */
export function causeOf(error: unknown): string {
  const code = errorCode(error);
  return code ? (CAUSES[code] ?? `the system reported ${code}`) : (error as Error).message;
}

const bytesOf = (seen: readonly Seen[]) => seen.reduce((sum, { stats }) => sum + (stats.isFile() ? stats.size : 0), 0);

/** Looks at what would be copied, and writes nothing. A file that an earlier one of `wanted` has is counted once. */
export function planCopy(wanted: readonly Wanted[], vaultOf: VaultFinder, allowance: Allowance): Prospect[] {
  const plannedFiles = new Set<string>();
  let plannedBytes = 0;

  const plan = ({ paths, except }: Wanted): Prospect => {
    const leftOut = new Set(except);
    const isLeftOut = (path: string) => leftOut.has(path) || plannedFiles.has(path);
    const surveys = [...new Set(paths)].map((path) => survey(path, isLeftOut, allowance));
    const seen = surveys.flatMap(({ seen: [root], seen }) => {
      if (!root) return [];
      // On an overlay filesystem only folders tell their device truly.
      const vault = vaultOf(root.stats.isDirectory() ? root.path : parentOf(root.path));
      return seen.map((each) => ({ ...each, vault }));
    });
    const bytes = plannedBytes + bytesOf(seen);
    for (const vault of new Set(seen.map(({ vault }) => vault))) checkRoom(vault, bytes);
    plannedBytes = bytes;
    for (const { path, stats } of seen) if (!stats.isDirectory()) plannedFiles.add(path);
    return { seen, secrets: surveys.flatMap(({ secrets }) => secrets) };
  };

  return wanted.map((each) => {
    try {
      return allowance.refundOnFailure(() => plan(each));
    } catch (error) {
      return { seen: [], secrets: [], obstacle: causeOf(error) };
    }
  });
}

/** Each path once, and a folder before what is in it. */
export function seenIn(prospects: readonly Prospect[]): Prospect["seen"] {
  const byPath = new Map(prospects.flatMap(({ seen }) => seen).map((each) => [each.path, each]));
  return [...byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

const MOST_ATTEMPTS = 3;

function writePart(vault: string, id: string, seen: readonly Seen[], allowance: Allowance): number {
  const part = partFolder(vault, id);
  let addedBytes = 0;

  const take = (item: Seen, attempt = 1): Entry => {
    const { path, stats } = item;
    const attributes = attributesOf(item);
    if (stats.isDirectory()) return { kind: "folder", ...attributes };
    if (stats.isSymbolicLink()) {
      return { kind: "link", ...attributes, target: nameFromBytes(readlinkSync(onDisk(path), "buffer")) };
    }
    allowance.checkTime();
    const { hash, isNew } = storeContent(path, part, contentsFolder(vault));
    if (isNew) addedBytes += stats.size;
    if (isAsSeen(item)) return { kind: "file", ...attributes, size: stats.size, hash };
    const changed = lookAt(path);
    if (attempt === MOST_ATTEMPTS || !changed?.isFile()) throw new NoCopy("a file kept changing");
    return take({ path, stats: changed }, attempt + 1);
  };

  prepareVault(vault);
  mkdirSync(part, PRIVATE_FOLDER);
  const entries = seen.map((item) => take(item));
  writeListing(vault, id, entries);
  return addedBytes;
}

/** Keeps all that was planned, or throws and leaves nothing. */
export function writeCopy(
  store: string,
  seen: Prospect["seen"],
  about: Omit<CopyRecord, "version" | "id" | "vaults">,
  allowance: Allowance,
): CopyRecord {
  const vaults = [...new Set(seen.map(({ vault }) => vault))];
  const record: CopyRecord = { version: 1, id: newId(store), ...about, cwd: redactRecognised(about.cwd), vaults };
  try {
    prepareVault(store);
    writeDraft(store, record);
    for (const vault of vaults) {
      const here = seen.filter((item) => item.vault === vault);
      addToTally(store, writePart(vault, record.id, here, allowance));
    }
    forgetNewest(store);
    commitDraft(store, record.id);
    return record;
  } catch (error) {
    removeCopy(store, record.id, vaults);
    removeUnusedContents(vaults);
    throw error;
  }
}
