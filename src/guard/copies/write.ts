import { mkdirSync, readlinkSync } from "node:fs";
import { nameFromBytes, onDisk } from "../../base/os/file-names.ts";
import { redactRecognised } from "../secrets/redact.ts";
import { PRIVATE_FOLDER } from "../state/files.ts";
import { type Allowance, NoCopy } from "./limits.ts";
import type { Prospect } from "./plan.ts";
import { removeUnusedContents, storeContent } from "./store/contents.ts";
import { attributesOf, type Entry, isAsSeen, lookAt, type Seen } from "./store/entry.ts";
import { contentsFolder, partFolder } from "./store/layout.ts";
import { type CopyRecord, commitDraft, newId, removeCopy, writeDraft, writeListing } from "./store/records.ts";
import { forgetNewest } from "./store/repeat.ts";
import { addToTally } from "./store/tally.ts";
import { prepareVault } from "./store/vaults.ts";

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
