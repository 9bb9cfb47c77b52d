import { createHmac, randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { listFolder, statIfPresent } from "../base/os/files.ts";
import type { Places } from "../base/os/places.ts";
import { writeAtomically } from "../base/os/write-atomically.ts";

/** The judge's private folder. All of it can be deleted at any time. */
export interface Store {
  /** A keyed hash: without the key, a guess at what was hashed cannot be checked. */
  hash(value: unknown): Buffer;
  /** Undefined if the file is absent, or older than `seconds`. */
  read(name: string, seconds: number): Buffer | undefined;
  write(name: string, content: Uint8Array): void;
  remove(name: string): void;
  removeOlder(prefix: string, seconds: number): void;
}

const KEY_BYTES = 32;

/** A full disk or a read-only home must not change a verdict. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function isFresh(path: string, seconds: number): boolean {
  const age = Date.now() - Math.floor(statIfPresent(path)?.mtimeMs ?? 0);
  return age >= 0 && age < seconds * 1000;
}

function ownKey(folder: string): Buffer {
  const saved = attempt(() => readFileSync(`${folder}/key`));
  if (saved?.length === KEY_BYTES) return saved;
  const key = randomBytes(KEY_BYTES);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeAtomically(`${folder}/key`, key, 0o600);
  return key;
}

/** Undefined when there is nowhere to write. */
export function openStore({ stateHome }: Places): Store | undefined {
  const folder = `${stateHome}/secondlook/judge`;
  const key = stateHome && attempt(() => ownKey(folder));
  if (!key) return undefined;
  const at = (name: string) => `${folder}/${name}`;
  return {
    hash: (value) => createHmac("sha256", key).update(JSON.stringify(value)).digest(),
    read: (name, seconds) => attempt(() => (isFresh(at(name), seconds) ? readFileSync(at(name)) : undefined)),
    write: (name, content) => attempt(() => writeAtomically(at(name), content, 0o600)),
    remove: (name) => attempt(() => rmSync(at(name))),
    removeOlder: (prefix, seconds) =>
      attempt(() => {
        for (const name of listFolder(folder)) {
          if (name.startsWith(prefix) && !isFresh(at(name), seconds)) rmSync(at(name), { force: true });
        }
      }),
  };
}
