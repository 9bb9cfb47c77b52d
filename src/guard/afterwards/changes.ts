// What has gone or changed of all that was kept for a line. This starts no program.

import type { Stats } from "node:fs";
import { attempt } from "../../base/attempt.ts";
import { remembered } from "../../base/memory.ts";
import { type Mirrored, pinOf, readSnapshot, type Snapshot, vaultOf } from "../checkpoints/mirror.ts";
import { holds } from "../copies/store/contents.ts";
import { lookAt, stampOf } from "../copies/store/entry.ts";
import { partFolder } from "../copies/store/layout.ts";
import { readCopy } from "../copies/store/records.ts";
import type { OpenLine } from "./open-lines.ts";

/** What one folder of the store holds for a line: a part of its copy, or its snapshot in a mirror. */
export interface Holding {
  readonly folder: string;
  readonly vault: string;
  readonly entries: readonly Mirrored[];
  readonly snapshot?: Snapshot;
}

export interface Change {
  readonly entry: Mirrored;
  /** What lies at its path now. */
  readonly now: Stats | undefined;
  readonly holding: Holding;
}

export interface Comparison {
  readonly holdings: readonly Holding[];
  /** Those that no earlier look has seen. */
  readonly changes: readonly Change[];
}

function isUnchanged(entry: Mirrored, now: Stats | undefined): boolean {
  if (!now) return false;
  if (entry.kind !== "left-out") return holds(entry.path, now, entry);
  return entry.size === undefined || entry.stamp === stampOf(now);
}

/** Gives a way to compare lines with the disk as it is now. Lines that share a snapshot share the work. */
export function comparer(store: string): (line: OpenLine) => Comparison {
  // A file that may no longer be looked at has not gone.
  const look = remembered((path: string) => attempt(() => ({ now: lookAt(path) })));
  const snapshots = new Map<unknown, { holding: Holding; changes: Change[] }>();

  const changesIn = (holding: Holding): Change[] =>
    holding.entries.flatMap((entry) => {
      const isAbove = entry.kind === "folder" && entry.isAbove;
      const seen = isAbove || "fate" in entry ? undefined : look(entry.path);
      return !seen || isUnchanged(entry, seen.now) ? [] : { entry, now: seen.now, holding };
    });

  function pinned(mirror: string, id: string) {
    const key = `${mirror} ${lookAt(pinOf(mirror, id))?.ino}`;
    const snapshot = snapshots.has(key) ? undefined : readSnapshot(pinOf(mirror, id));
    if (snapshot) {
      const holding = { folder: mirror, vault: vaultOf(mirror), entries: snapshot.entries, snapshot };
      snapshots.set(key, { holding, changes: changesIn(holding) });
    }
    return snapshots.get(key) ?? [];
  }

  return ({ id, mirrors, passedOver }) => {
    const copy = readCopy(store, id);
    const parts = (copy?.parts ?? []).map(({ vault, entries }) => ({ folder: partFolder(vault, id), vault, entries }));
    const mirrored = mirrors.flatMap((mirror) => pinned(mirror, id));
    const known = new Set([...parts.flatMap(({ entries }) => entries.map(({ path }) => path)), ...passedOver]);
    const isNews = ({ entry }: Change) => !known.has(entry.path) && known.add(entry.path);
    // Only a checkpoint knows who made a file.
    const checkpointed = new Map(mirrored.flatMap(({ changes }) => changes).map(({ entry }) => [entry.path, entry]));
    const withMakers = (change: Change): Change => {
      const { makers, isOutput } = checkpointed.get(change.entry.path) ?? {};
      return { ...change, entry: { ...change.entry, makers, isOutput } };
    };
    return {
      holdings: [...parts, ...mirrored.map(({ holding }) => holding)],
      changes: [
        ...parts.flatMap(changesIn).map(withMakers),
        ...mirrored.flatMap(({ changes }) => changes).filter(isNews),
      ],
    };
  };
}
