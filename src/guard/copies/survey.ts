import { namesIn } from "../../base/os/file-names.ts";
import { from } from "../../base/paths.ts";
import { CACHE_SIGNATURE } from "../../facts/files/only-copies.ts";
import { isSecretOnDisk } from "../../facts/secrets/on-disk.ts";
import { type Allowance, NoCopy } from "./limits.ts";
import { startOf } from "./store/contents.ts";
import { partnersOf } from "./store/databases.ts";
import { lookAt, type Seen } from "./store/entry.ts";

/** What lies at and below one path. */
export interface Survey {
  /** Each folder comes before what is in it. */
  readonly seen: readonly Seen[];
  /** The secret files, which are left out. */
  readonly secrets: readonly string[];
}

const isTaggedAsCache = (folder: string, names: readonly string[]) =>
  names.includes("CACHEDIR.TAG") &&
  lookAt(`${folder}/CACHEDIR.TAG`)?.isFile() &&
  startOf(`${folder}/CACHEDIR.TAG`).toString("latin1").startsWith(CACHE_SIGNATURE);

/** Follows no link. Pipes, sockets and devices hold nothing, and are left out. Throws if it does not fit. */
export function survey(root: string, isLeftOut: (path: string) => boolean, allowance: Allowance): Survey {
  const seen: Seen[] = [];
  const secrets: string[] = [];
  const pending = [...(lookAt(root)?.isFile() ? partnersOf(root) : []).map(({ path }) => path), root];
  for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
    allowance.checkTime();
    const stats = isLeftOut(path) ? undefined : lookAt(path);
    if (stats?.isDirectory()) {
      if (stats.dev !== (seen[0]?.stats ?? stats).dev) throw new NoCopy("another filesystem is mounted inside");
      const names = namesIn(path);
      if (isTaggedAsCache(path, names)) continue;
      seen.push({ path, stats });
      for (const name of names.sort().reverse()) pending.push(from(path, name));
    } else if (stats?.isFile() && isSecretOnDisk(path, stats.size)) {
      secrets.push(path);
    } else if (stats?.isFile() || stats?.isSymbolicLink()) {
      allowance.spendFile(stats.size);
      seen.push({ path, stats, isNoSecret: true });
    }
  }
  return { seen, secrets };
}
