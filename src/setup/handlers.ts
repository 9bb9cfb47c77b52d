// Hosts call a copy of the handler, which outlives the checkout, npm's cache and this version of Node.
import { existsSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import manifest from "../../package.json" with { type: "json" };
import { listFolder, removeDrafts, statIfPresent } from "../base/os/files.ts";
import type { Places } from "../base/os/places.ts";
import { writeAtomically } from "../base/os/write-atomically.ts";
import type { HostName } from "../hosts/names.ts";
import { isSystemPackage } from "./build/package-root.ts";
import { HANDLER_NAMES, type HandlerName, handlerPath, obtainHandler } from "./executables.ts";
import type { HandlerChoice } from "./installer.ts";
import { type Receipt, readReceipt, receiptPath, recordFiles, updateReceipt } from "./receipt.ts";
import { dataFolder, type InstallScope } from "./scope.ts";
import { DROP_IN_NAME } from "./terminal/drop-in.ts";

/** How long an agent is told to wait for its hook. */
export const HOOK_SECONDS = 30;

/** The Debian package's handlers are used where they are. */
export function installedPath(name: HandlerName, scope: InstallScope): string {
  if (isSystemPackage) return handlerPath(name);
  const folder = scope.system ? `${scope.places.systemRoot}/usr/local/bin` : `${dataFolder(scope)}/bin`;
  return `${folder}/secondlook-${name}`;
}

/** The handler at `path`, with the arguments that make it read the settings of these places. */
export const handlerCommand = (path: string, { systemRoot }: Places): string[] =>
  systemRoot ? [path, "--system-root", systemRoot] : [path];

/** The further arguments for an agent or a shell. An agent runs a command whose hook is late, so we stop first. */
export const hostFlags = (host: HostName, { profile, onError }: Omit<HandlerChoice, "name">): string[] => [
  ...["--host", host, "--timeout", String(HOOK_SECONDS - 5)],
  ...(profile ? ["--profile", profile] : []),
  ...(onError ? ["--on-error", onError] : []),
];

const sameContent = (a: string, b: string) =>
  statIfPresent(a)?.size === statIfPresent(b)?.size && readFileSync(a).equals(readFileSync(b));

export const needsCopying = (source: string, path: string): boolean =>
  !((statIfPresent(path)?.mode ?? 0) & 0o100) || !sameContent(source, path);

const copiesIn = (releases: Receipt["releases"]) => HANDLER_NAMES.filter((name) => name in releases);

/**
 * Copies the handler `name` for a host's `files`, the first of which will call it. An earlier copy of the other handler
 * is renewed too, so that all hosts run one release.
 */
export async function placeHandlers(name: HandlerName, scope: InstallScope, files: readonly [string, ...string[]]) {
  const receipt = readReceipt(scope);
  const names = isSystemPackage ? [] : [...new Set([name, ...copiesIn(receipt.releases)])];
  recordFiles(scope, [...files, ...names.map((each) => installedPath(each, scope))], {
    releases: { ...receipt.releases, ...Object.fromEntries(names.map((each) => [each, manifest.version])) },
    usedBy: [...new Set([...receipt.usedBy, files[0]])],
  });
  for (const each of names) {
    const [source, path] = [await obtainHandler(each), installedPath(each, scope)];
    if (needsCopying(source, path)) writeAtomically(path, readFileSync(source), 0o755);
  }
}

/**
 * The other files that call a handler. One that has been deleted by hand does not count, but the terminal's does for as
 * long as its open windows may need the handler.
 */
const otherUsers = ({ usedBy, closedWindows }: Receipt, file: string) =>
  usedBy.filter((each) => each !== file && (existsSync(each) || (closedWindows && each.endsWith(DROP_IN_NAME))));

/** The copies that no host needs once `file` stops calling them. */
export function handlersOnlyUsedBy(scope: InstallScope, file: string): string[] {
  const receipt = readReceipt(scope);
  if (isSystemPackage || otherUsers(receipt, file).length > 0) return [];
  return copiesIn(receipt.releases)
    .map((name) => installedPath(name, scope))
    .filter(existsSync);
}

/** Undoes `placeHandlers`, once a host's `files` no longer call a handler. */
export function releaseFiles(scope: InstallScope, files: readonly [string, ...string[]]): void {
  const receipt = readReceipt(scope);
  const copies = handlersOnlyUsedBy(scope, files[0]);
  for (const copy of copies) rmSync(copy);
  [...files, ...copies, receiptPath(scope)].forEach(removeDrafts);

  const usedBy = otherUsers(receipt, files[0]);
  const newFiles = receipt.newFiles.filter((file) => !files.includes(file) && existsSync(file));
  if (usedBy.length + newFiles.length === 0) rmSync(receiptPath(scope), { force: true });
  else updateReceipt(scope, { usedBy, newFiles, releases: usedBy.length > 0 ? receipt.releases : {} });
  for (const folder of receipt.folders.toSorted().reverse()) {
    if (existsSync(folder) && listFolder(folder).length === 0) rmdirSync(folder);
  }
}

/** Whether the handler at `path` is another build than this CLI's. */
export function isStale(name: HandlerName, path: string, places: Places): boolean {
  if (existsSync(handlerPath(name))) return !sameContent(handlerPath(name), path);
  // An npm package that only root may write to keeps no build to compare with.
  const scope = { places, system: !places.dataHome || !path.startsWith(places.dataHome) };
  return (readReceipt(scope).releases[name] ?? manifest.version) !== manifest.version;
}
