import { rmSync } from "node:fs";
import { attempt } from "../../../base/attempt.ts";
import { groupBy } from "../../../base/group-by.ts";
import { remembered } from "../../../base/memory.ts";
import { listFolder } from "../../../base/os/files.ts";
import { foldersUpFrom } from "../../../base/paths.ts";
import { hashOf, removeUnusedContents } from "../store/contents.ts";
import { type Entry, filesAmong, lookAt } from "../store/entry.ts";
import { partFolder } from "../store/layout.ts";
import { readCopies, removeCopy, writeListing } from "../store/records.ts";
import { forgetNewest } from "../store/repeat.ts";
import { sweep } from "./sweep.ts";

/** Tells the entries at or below these paths, and those with the same content under an earlier name. */
function matcherFor(paths: readonly string[]): (entry: Entry) => boolean {
  const named = new Set(paths);
  const fileSizeOf = (path: string) => {
    const stats = lookAt(path);
    return stats?.isFile() ? stats.size : 0;
  };
  const bySize = groupBy(paths, fileSizeOf);
  // All empty files have the same content.
  bySize.delete(0);
  const hashAt = remembered((path: string) => attempt(() => hashOf(path)));
  return (entry) =>
    [...foldersUpFrom(entry.path)].some((path) => named.has(path)) ||
    (entry.kind === "file" && (bySize.get(entry.size) ?? []).some((path) => hashAt(path) === entry.hash));
}

function keepOnly(vault: string, id: string, entries: readonly Entry[]): void {
  const needed = new Set(entries.map((entry) => entry.kind === "file" && entry.hash));
  const part = partFolder(vault, id);
  writeListing(vault, id, entries);
  for (const name of listFolder(part)) {
    if (/^\w{64}$/.test(name) && !needed.has(name)) rmSync(`${part}/${name}`, { force: true });
  }
}

/** Takes what is being shredded out of every copy. */
export function dropCopiesOf(store: string, paths: readonly string[]): void {
  const isShredded = matcherFor(paths);
  const stays = (entry: Entry) => !isShredded(entry);
  const vaultsChanged: string[] = [];
  forgetNewest(store);
  for (const { id, parts, vaults } of readCopies(store)) {
    const changed = parts.filter(({ entries }) => entries.some(isShredded));
    for (const { vault, entries } of changed) keepOnly(vault, id, entries.filter(stays));
    const isEmptied = changed.length > 0 && !parts.some(({ entries }) => filesAmong(entries).some(stays));
    if (isEmptied) removeCopy(store, id, vaults);
    if (changed.length > 0) vaultsChanged.push(...vaults);
  }
  removeUnusedContents(vaultsChanged);
  // What has expired, or was left by a killed process, may hold it too.
  sweep(store);
}
