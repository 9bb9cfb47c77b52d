import { isNamedIn } from "../../base/glob.ts";
import { basename, namesOf } from "../../base/paths.ts";
import { isBuildName, isDatabaseName } from "../../model/build-output.ts";
import { hasCacheName, isCacheAt } from "../../model/caches.ts";
import type { Delete, PlacedPath } from "../../model/effect.ts";
import { isKeyFolder, isScratch } from "../../model/known-paths.ts";

// What the files of a deletion are worth, as far as their names tell.

/** Neither scratch space nor a part of the working tree. */
export const isDear = (target: PlacedPath) => !isScratch(target) && target.zone !== "in-tree";

const isRemadeName = (name: string) => isBuildName(name) || hasCacheName(name);

/** A temp folder, or one of the working tree that a build fills again. */
export const isExpendable = (target: PlacedPath) =>
  isScratch(target) || (target.zone === "in-tree" && isRemadeName(basename(target.path ?? "")));

/** A build folder of another project. `~/build` or `/mnt/target` is more likely a person's own. */
const isOthersBuild = ({ zone, path = "", inHome = "", word }: PlacedPath) =>
  zone === "outside" && isBuildName(basename(path)) && (inHome ? inHome.includes("/") : word.text.startsWith("../"));

/** Whether the line alone shows that all it deletes can be made again, wherever its paths turn out to lead. */
export function takesOnlyRemade({ target, ifEmpty, ifCdFails, invocation, isShredded, origin }: Delete): boolean {
  // On a server, a build folder may be what is being served.
  const isRemade = (place: PlacedPath) =>
    isCacheAt({ ...place, search: target.search }) || (invocation.machine === "local" && isOthersBuild(place));
  const places = [origin === "new" ? undefined : target, ifEmpty, ifCdFails];
  return !isShredded && places.every((place) => !place || place.word.text === "" || isRemade(place));
}

const VALUABLE_FOLDERS = [
  ["*backup*", "dumps", "snapshots", "archive", "archives", "uploads", "wal", "pg_wal", "pg_xlog", "recordings"],
  ["documents", "pictures", "photos", "videos", "movies", "music", "dcim"],
];

const VALUABLE_FILES = ["*.sql", "*.sql.*", "*.dump", "*.dmp", "*.qcow2", "*.vmdk", "*.vdi", "*-bin.*", "*binlog.*"];

const DISPOSABLE = /\.(?:log|out|err|tmp|temp|pid|lock|part|crdownload|swp)(?:\.\d+)?$|~$/;

/** Backups, dumps and a person's own collections, as far as names tell. */
export function isValuable({ path = "", inHome = path }: PlacedPath): boolean {
  const names = namesOf(inHome.toLowerCase());
  const [folders, last = ""] = [names.slice(0, -1), names.at(-1)];
  if (DISPOSABLE.test(last) || folders.includes("downloads")) return false;
  return (
    folders.some((name) => isNamedIn(VALUABLE_FOLDERS, name)) ||
    isNamedIn([VALUABLE_FILES], last) ||
    isDatabaseName(last)
  );
}

/** More than any number of files that a look-up counts. */
const WEIGHT_OF_NAME = 10_000;

/** Which of several folders to name first, as far as their names tell. */
export function weightOf({ target }: Delete): number {
  const { path = "", inHome = path } = target;
  const holdsValuables = isKeyFolder(target) || isValuable({ ...target, inHome: `${inHome}/*` });
  return holdsValuables ? WEIGHT_OF_NAME : 0;
}
