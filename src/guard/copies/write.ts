import { mkdirSync } from "node:fs";
import { groupBy } from "../../base/group-by.ts";
import { PRIVATE_FOLDER } from "../state/files.ts";
import type { Allowance } from "./limits.ts";
import type { Prospect } from "./plan.ts";
import { keepContentsOf, removeUnusedContents, shareContent } from "./store/contents.ts";
import { databaseOf } from "./store/databases.ts";
import { byPath, type Entry, filesAmong, type Seen } from "./store/entry.ts";
import { partFolder } from "./store/layout.ts";
import {
  type Copy,
  type CopyRecord,
  commitDraft,
  entriesOf,
  nextOrder,
  readCopy,
  recordOf,
  removeCopy,
  rewriteRecord,
  writeDraft,
  writeListing,
} from "./store/records.ts";
import { foldersAbove, takeTogether } from "./store/take.ts";
import { addToTally } from "./store/tally.ts";
import { prepareVault } from "./store/vaults.ts";

export type About = Omit<CopyRecord, "version" | "vaults" | "order">;

/** Puts contents into a part's folder, and gives their entries. */
type Filler = (part: string) => readonly Entry[];

function fillPart(store: string, vault: string, id: string, fill: Filler, before: readonly Entry[] = []): void {
  const part = partFolder(vault, id);
  prepareVault(vault);
  mkdirSync(part, PRIVATE_FOLDER);
  const added = fill(part);
  const sizes = new Map(added.flatMap((entry) => (entry.kind === "file" ? [[entry.hash, entry.size]] : [])));
  for (const entry of before) if (entry.kind === "file") sizes.delete(entry.hash);
  const bytes = [...sizes].reduce((sum, [hash, size]) => (shareContent(vault, part, hash) ? sum : sum + size), 0);
  const byPaths = new Map([...before, ...added].map((entry) => [entry.path, entry]));
  writeListing(vault, id, [...byPaths.values()].sort(byPath));
  addToTally(store, bytes);
}

/** Starts a copy, or adds to the one with this ID. If it throws, a new copy leaves nothing. */
export function addToCopy(store: string, about: About, fillers: ReadonlyMap<string, Filler>): CopyRecord {
  const earlier = readCopy(store, about.id);
  const vaults = [...new Set([...(earlier?.vaults ?? []), ...fillers.keys()])];
  prepareVault(store);
  const record: CopyRecord = earlier
    ? { ...recordOf(earlier), vaults }
    : { version: 1, ...about, order: nextOrder(store, about.time), vaults };
  try {
    if (!earlier) writeDraft(store, record);
    for (const [vault, fill] of fillers) {
      fillPart(store, vault, record.id, fill, earlier?.parts.find((part) => part.vault === vault)?.entries);
    }
    if (!earlier) commitDraft(store, record.id);
    else if (vaults.length > earlier.vaults.length) rewriteRecord(store, record);
    return record;
  } catch (error) {
    if (!earlier) removeCopy(store, record.id, vaults);
    removeUnusedContents(vaults);
    throw error;
  }
}

/** Keeps all that was planned, or throws. */
export function writeCopy(store: string, seen: Prospect["seen"], about: About, allowance: Allowance): CopyRecord {
  const fillWith = (files: readonly Seen[]) => (part: string) => {
    const entries = [...groupBy(files, ({ path }) => databaseOf(path)).values()].flatMap((group) => {
      allowance.checkTime();
      return takeTogether(group, part);
    });
    return [...foldersAbove(entries), ...entries];
  };
  const byVault = [...groupBy(seen, ({ vault }) => vault)];
  return addToCopy(store, about, new Map(byVault.map(([vault, files]) => [vault, fillWith(files)])));
}

/** Leaves in a copy only what `choose` gives of each part's entries. A copy with nothing left goes. */
export function trimCopy(store: string, copy: Copy, choose: (entries: readonly Entry[]) => readonly Entry[]): void {
  const parts = copy.parts.map(({ vault, entries }) => ({ vault, before: entries, entries: choose(entries) }));
  const isWorthKeeping = (entry: Entry) => entry.kind !== "folder" || !entry.isAbove;
  const isOutOfReach = parts.some(({ before }) => before.length === 0);
  if (!isOutOfReach && !entriesOf({ parts }).some(isWorthKeeping)) removeCopy(store, copy.id, copy.vaults);
  else {
    for (const { vault, entries } of parts.filter(({ before }) => before.length > 0)) {
      writeListing(vault, copy.id, entries);
      keepContentsOf(entries, partFolder(vault, copy.id));
    }
  }
  const hashes = filesAmong(entriesOf(copy)).flatMap((entry) => (entry.kind === "file" ? entry.hash : []));
  removeUnusedContents(copy.vaults, hashes);
}
