import type { Places } from "../../base/os/places.ts";
import { sha256 } from "../../base/os/sha256.ts";
import { parentOf } from "../../base/paths.ts";
import { readJson, removeStale, statePath, tryToRemove, writePrivate } from "../../guard/state/files.ts";

const SECONDS_KEPT = 24 * 3600;
const MOST_HELD = 20;

/** What to tell a session's model now. Not every reply can carry a note, so notes are held until one can. */
export function notesForModel(
  notes: readonly (string | undefined)[],
  canCarry: boolean,
  session: string | undefined,
  places: Places,
): string | undefined {
  const fresh = notes.flatMap((note) => note || []);
  if (!canCarry && fresh.length === 0) return undefined;
  const path = session && statePath(places, "notes", sha256(session));
  const held = (path && readJson<string[]>(path)) || [];
  const all = [...new Set([held, fresh].flat())];
  if (path && canCarry && held.length > 0) tryToRemove(path);
  if (canCarry) return all.join("\n");
  if (path && writePrivate(path, JSON.stringify(all.slice(-MOST_HELD))))
    removeStale(parentOf(path), () => SECONDS_KEPT);
  return undefined;
}
