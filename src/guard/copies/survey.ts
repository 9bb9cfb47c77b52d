import { namesIn } from "../../base/os/file-names.ts";
import { from } from "../../base/paths.ts";
import { CACHE_SIGNATURE } from "../../facts/files/only-copies.ts";
import { isSecretFile } from "../../model/secret-files.ts";
import { type Allowance, NoCopy } from "./limits.ts";
import { chunksOf } from "./store/contents.ts";
import { lookAt, type Seen } from "./store/entry.ts";

const LARGEST_KEY_FILE = 64 * 1024;
const PRIVATE_KEY =
  /PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n)+(?:[\w+/]{40}|\w[\w-]*: )|^PuTTY-User-Key-File-|AGE-SECRET-KEY-1\w{40}/;

/** What lies at and below one path. */
export interface Survey {
  /** Each folder comes before what is in it. */
  readonly seen: readonly Seen[];
  /** The secret files, which are left out. */
  readonly secrets: readonly string[];
}

function startOf(path: string): string {
  for (const chunk of chunksOf(path)) return chunk.toString("latin1", 0, LARGEST_KEY_FILE);
  return "";
}

/** A key can have any name, so a small file's content counts too. */
const isSecret = ({ path, stats }: Seen) =>
  stats.isFile() && (isSecretFile(path) || (stats.size <= LARGEST_KEY_FILE && PRIVATE_KEY.test(startOf(path))));

const isTaggedAsCache = (folder: string, names: readonly string[]) =>
  names.includes("CACHEDIR.TAG") &&
  lookAt(`${folder}/CACHEDIR.TAG`)?.isFile() &&
  startOf(`${folder}/CACHEDIR.TAG`).startsWith(CACHE_SIGNATURE);

/** Follows no link. Pipes, sockets and devices hold nothing, and are left out. Throws if it does not fit. */
export function survey(root: string, isLeftOut: (path: string) => boolean, allowance: Allowance): Survey {
  const seen: Seen[] = [];
  const secrets: string[] = [];
  const pending = [root];
  for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
    allowance.checkTime();
    const stats = isLeftOut(path) ? undefined : lookAt(path);
    if (stats?.isDirectory()) {
      if (stats.dev !== (seen[0]?.stats ?? stats).dev) throw new NoCopy("another filesystem is mounted inside");
      const names = namesIn(path);
      if (isTaggedAsCache(path, names)) continue;
      seen.push({ path, stats });
      for (const name of names.sort().reverse()) pending.push(from(path, name));
    } else if (stats && isSecret({ path, stats })) {
      secrets.push(path);
    } else if (stats?.isFile() || stats?.isSymbolicLink()) {
      allowance.spendFile(stats.size);
      seen.push({ path, stats });
    }
  }
  return { seen, secrets };
}
