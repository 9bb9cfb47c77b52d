import { mkdirSync } from "node:fs";
import { attempt } from "../../base/attempt.ts";
import { readText } from "../../base/os/files.ts";
import type { Places } from "../../base/os/places.ts";
import { sha256 } from "../../base/os/sha256.ts";
import { writeAtomically } from "../../base/os/write-atomically.ts";
import { parentOf } from "../../base/paths.ts";
import { PRIVATE_FILE, PRIVATE_FOLDER, statePath } from "./files.ts";

/** A key that cannot be saved is used once, so that nothing matches. */
function ownKey(places: Places): string {
  const path = statePath(places, "key");
  const saved = path && attempt(() => readText(path));
  if (saved) return saved;
  const key = crypto.randomUUID();
  if (path) {
    attempt(() => {
      mkdirSync(parentOf(path), PRIVATE_FOLDER);
      writeAtomically(path, key, PRIVATE_FILE.mode);
    });
  }
  return key;
}

/**
 * Stands for typed text in a state file. A plain hash would let whoever sees the file try out guesses at a password on
 * the line, so this one also takes a random key.
 */
export const fingerprint = (places: Places, value: unknown): string => sha256(JSON.stringify([ownKey(places), value]));
