import { existsSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import manifest from "../../package.json" with { type: "json" };
import { listFolder, removeDrafts, statIfPresent } from "../base/os/files.ts";
import type { Places } from "../base/os/places.ts";
import { writeAtomically } from "../base/os/write-atomically.ts";
import { HANDLER_NAMES, type HandlerName, handlerPath, isSystemPackage, obtainHandler } from "./executables.ts";
import { type Receipt, readReceipt, receiptPath, writeReceipt } from "./receipt.ts";
import { foldersAbove, installedPath, type Target } from "./target.ts";

const sameContent = (a: string, b: string) =>
  statIfPresent(a)?.size === statIfPresent(b)?.size && readFileSync(a).equals(readFileSync(b));

const union = (...lists: string[][]) => [...new Set(lists.flat())];

const otherUsers = ({ usedBy }: Receipt, file: string) => usedBy.filter((each) => each !== file && existsSync(each));

/**
 * Copies a handler to `installedPath`, for the sake of the settings file `usedBy`. Call it before writing that file:
 * whenever the process is killed, no setting then names a handler that is missing or half written.
 */
export async function installHandler(name: HandlerName, target: Target, usedBy: string): Promise<void> {
  const [source, path] = [await obtainHandler(name), installedPath(name, target)];
  const receipt = readReceipt(target);
  const newFolders = [path, usedBy, receiptPath(target)].flatMap(foldersAbove).filter((folder) => !existsSync(folder));
  // Every user must be able to reach what an administrator installs.
  if (target.system) process.umask(0o022);
  for (const file of [path, usedBy, receiptPath(target)]) removeDrafts(file);
  writeReceipt(target, {
    version: 1,
    releases: isSystemPackage ? receipt.releases : { ...receipt.releases, [name]: manifest.version },
    usedBy: union(receipt.usedBy, [usedBy]),
    folders: union(receipt.folders, newFolders),
    newFiles: union(receipt.newFiles ?? [], existsSync(usedBy) ? [] : [usedBy]),
  });
  const isExecutable = (statIfPresent(path)?.mode ?? 0) & 0o100;
  if (!isExecutable || !sameContent(source, path)) writeAtomically(path, readFileSync(source), 0o755);
}

/** The copies that `releaseHandlers` would remove. */
export function handlersOnlyUsedBy(target: Target, usedBy: string): string[] {
  const receipt = readReceipt(target);
  if (isSystemPackage || otherUsers(receipt, usedBy).length > 0) return [];
  return HANDLER_NAMES.filter((name) => name in receipt.releases).map((name) => installedPath(name, target));
}

/** Undoes `installHandler`, once `usedBy` no longer names a handler. Returns the copies that it removed. */
export function releaseHandlers(target: Target, usedBy: string): string[] {
  const receipt = readReceipt(target);
  const others = otherUsers(receipt, usedBy);
  const copies = handlersOnlyUsedBy(target, usedBy);
  removeDrafts(usedBy);
  if (others.length > 0) {
    const newFiles = receipt.newFiles?.filter((file) => file !== usedBy);
    writeReceipt(target, { ...receipt, usedBy: others, newFiles });
  } else {
    for (const file of [...copies, receiptPath(target)]) {
      removeDrafts(file);
      rmSync(file, { force: true });
    }
  }
  for (const folder of receipt.folders.toSorted().reverse()) {
    if (existsSync(folder) && listFolder(folder).length === 0) rmdirSync(folder);
  }
  return copies;
}

/** Whether the handler at `path` is another build than this CLI's. */
export function isStale(name: HandlerName, path: string, places: Places): boolean {
  if (existsSync(handlerPath(name))) return !sameContent(handlerPath(name), path);
  // An npm package that only root may write to keeps no build to compare with.
  const target = { places, system: !places.dataHome || !path.startsWith(places.dataHome) };
  return (readReceipt(target).releases[name] ?? manifest.version) !== manifest.version;
}
