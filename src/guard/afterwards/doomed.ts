// What a line means to be gone: shredded, encrypted, or scrubbed of a secret. Its earlier copies go once the line has run.

import { attempt } from "../../base/attempt.ts";
import { liesIn } from "../../base/paths.ts";
import { dropFromMirrors, mirroredIn } from "../checkpoints/expire.ts";
import type { Mirrored } from "../checkpoints/mirror.ts";
import { boundedHasher } from "../copies/store/contents.ts";
import { lookAt, stampOf } from "../copies/store/entry.ts";
import { entriesOf, readCopies } from "../copies/store/records.ts";
import { trimCopy } from "../copies/write.ts";
import type { Doomed } from "./open-lines.ts";

function stampAt(path: string): string | undefined {
  const stats = attempt(() => lookAt(path));
  return stats && stampOf(stats);
}

/** No hash is noted of a content that the store does not hold already. */
export function noteDoomed(store: string, paths: readonly string[]): Doomed {
  const kept = [...readCopies(store).flatMap(entriesOf), ...mirroredIn(store)].filter((entry) => entry.kind === "file");
  const [sizes, known] = [new Set(kept.map(({ size }) => size)), new Set(kept.map(({ hash }) => hash))];
  const hashAt = boundedHasher();
  const hashes = paths.flatMap((path) => {
    const stats = attempt(() => lookAt(path));
    // All empty files have the same content.
    const hash = stats?.isFile() && stats.size > 0 && sizes.has(stats.size) && hashAt(path);
    return hash && known.has(hash) ? hash : [];
  });
  return { files: paths.map((path) => ({ path, stamp: stampAt(path) })), hashes };
}

/** Takes files out of every copy and checkpoint: those at or below some paths, and those with some contents. */
export function dropEverywhere(store: string, paths: readonly string[], hashes: readonly string[] = []): void {
  const [named, contents] = [new Set(paths), new Set(hashes)];
  const goes = (entry: Mirrored) => liesIn(named, entry.path) || (entry.kind === "file" && contents.has(entry.hash));
  for (const copy of readCopies(store).filter((each) => entriesOf(each).some(goes))) {
    trimCopy(store, copy, (entries) => entries.filter((entry) => !goes(entry)));
  }
  dropFromMirrors(store, goes);
}

/** Gives what is still to be dropped. A file that was absent before cannot show that the line has run. */
export function dropIfRun(store: string, { files, hashes }: Doomed, isKnownToHaveRun: boolean): Doomed | undefined {
  const isTouched = ({ path, stamp }: Doomed["files"][number]) => (stamp ? stampAt(path) !== stamp : isKnownToHaveRun);
  const touched = new Set(files.filter(isTouched).map(({ path }) => path));
  if (touched.size > 0) dropEverywhere(store, [...touched], hashes);
  const rest = files.filter(({ path }) => !touched.has(path));
  return rest.length > 0 ? { files: rest, hashes } : undefined;
}
