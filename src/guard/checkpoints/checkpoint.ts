// Takes a line's checkpoint: brings each mirror up to date, and pins it for the line.

import type { Stats } from "node:fs";
import { attempt } from "../../base/attempt.ts";
import { liesIn, parentOf } from "../../base/paths.ts";
import { isFolder, openProbe, type Probe, textOf } from "../../facts/probe.ts";
import { type Finding, shreddedBy } from "../../model/finding.ts";
import { MINUTE } from "../copies/limits.ts";
import { linkOwn } from "../copies/store/contents.ts";
import { lookAt, stampOf } from "../copies/store/entry.ts";
import { type VaultFinder, vaultFinder } from "../copies/store/vaults.ts";
import { replaceJson } from "../state/files.ts";
import type { Occasion } from "../types.ts";
import { type GitAccess, markedIn } from "./git.ts";
import { type Found, listArea } from "./list.ts";
import { currentOf, mirrorIn, pinOf, prepareMirror, prune, readSnapshot, type Snapshot, withLock } from "./mirror.ts";
import { refresh } from "./refresh.ts";
import { takeRuns } from "./runs.ts";
import { type Area, areasOf } from "./scope.ts";

/** In milliseconds. The rest of the promised second is for the step that is under way. */
const [TIME_FOR_LISTING, TIME_IN_ALL, SLOW_LISTING] = [600, 800, 150];
/** In files. */
const [SMALL_PROJECT, LARGEST_SEARCHED_FOR_MARKS] = [2000, 30_000];
const BYTES_PER_INDEXED = 100;
const MOST_MARKED = 100;

interface Listing extends Pick<Snapshot, "slowlyListedAt" | "marked"> {
  readonly found: readonly Found[];
  readonly isFresh: boolean;
}

const indexOf = (probe: Probe, { repository }: Area) => repository && probe.stat(`${repository.gitFolder}/index`);
const trackedIn = (index: Stats | undefined) => (index?.size ?? 0) / BYTES_PER_INDEXED;

function markedOf(probe: Probe, area: Area, before: Snapshot | undefined): Snapshot["marked"] {
  const [{ repository }, stats] = [area, indexOf(probe, area)];
  if (!repository || !stats || trackedIn(stats) > LARGEST_SEARCHED_FOR_MARKS) return undefined;
  if (before?.marked?.index === stampOf(stats)) return before.marked;
  // A sparse checkout marks all that it leaves out.
  const paths = markedIn(probe, repository).filter((path) => probe.stat(parentOf(path)) && probe.stat(path));
  return { index: stampOf(stats), paths: paths.slice(0, MOST_MARKED) };
}

const knownFiles = (before: Snapshot | undefined): Found[] =>
  (before?.entries ?? []).flatMap((entry) => {
    const { path, standing, isOutput, isCrowded } = entry;
    const stats = standing && attempt(() => lookAt(path));
    const obstacle = entry.kind === "left-out" && entry.size === undefined ? entry.obstacle : undefined;
    const isSameKind = stats && (obstacle ? true : stats.isFile() || stats.isSymbolicLink());
    return isSameKind ? { path, stats, standing, isOutput, isCrowded, obstacle } : [];
  });

/** Where listing is slow it is done once a minute. In between, the files that are known already stand for it. */
function listOrRecall(access: GitAccess, area: Area, before: Snapshot | undefined): Listing {
  const { slowlyListedAt } = before ?? {};
  if (slowlyListedAt && !area.named && Math.abs(Date.now() - slowlyListedAt) < MINUTE) {
    return { found: knownFiles(before), slowlyListedAt, marked: before?.marked, isFresh: false };
  }
  const marked = markedOf(access.probe, area, before);
  const started = Date.now();
  const found = listArea(access, area, marked?.paths);
  const listing = { found: found ?? knownFiles(before), marked, isFresh: found !== undefined };
  if (Date.now() - started <= SLOW_LISTING) return listing;
  // A small project may have met a busy moment. It is listed again at once, unless it was slow before too.
  const isSmall = found && found.length < SMALL_PROJECT && trackedIn(indexOf(access.probe, area)) < SMALL_PROJECT;
  return { ...listing, slowlyListedAt: isSmall && !slowlyListedAt ? started - MINUTE : started };
}

function update(mirror: string, area: Area, { found, isFresh, ...listing }: Listing, probe: Probe, deadline: number) {
  const boot = textOf(probe, "/proc/sys/kernel/random/boot_id", 64);
  const before = readSnapshot(currentOf(mirror));
  const known = before?.entries ?? [];
  const entries = refresh(found, {
    mirror,
    before: before?.boot === boot ? known : known.map((entry) => ({ ...entry, stamp: undefined })),
    deadline,
    makersOf: takeRuns(mirror, isFresh),
  });
  const isListedAsBefore =
    listing.slowlyListedAt === before?.slowlyListedAt && listing.marked?.index === before?.marked?.index;
  if (entries === known && isListedAsBefore && before) return;
  replaceJson(currentOf(mirror), { area, boot, ...listing, entries } satisfies Snapshot);
  prune(mirror);
}

/** Nothing leaves its filesystem, so named paths on another one than the first's are not covered. */
function placed(area: Area, vaultFor: VaultFinder, probe: Probe): { mirror: string; area: Area } | undefined {
  const vaultAt = (path: string) => attempt(() => vaultFor(isFolder(probe, path) ? path : parentOf(path)));
  const vault = (area.named ?? [area.root]).map(vaultAt).find(Boolean);
  const named = area.named?.filter((path) => vaultAt(path) === vault);
  return vault ? { mirror: mirrorIn(vault, area), area: { ...area, named } } : undefined;
}

/** Gives the mirrors that are now pinned for the line `id`, and their folders. One that cannot be written is passed over. */
export async function takeCheckpoint(store: string, id: string, occasion: Occasion, findings: readonly Finding[]) {
  const { caller, analysis } = occasion;
  const deadline = performance.now() + TIME_IN_ALL;
  const access = { ...caller, probe: openProbe(caller, TIME_FOR_LISTING) };
  // The listing's probe answers nothing once its time is up.
  const probe = openProbe(caller);
  const vaultFor = vaultFinder(store, probe, analysis.effects);
  let hasNewMirror = false;

  const areas = areasOf(occasion, findings, probe);
  const shredded = new Set(shreddedBy(findings));
  const mayBeKept = ({ path }: Found) => !liesIn(shredded, path);
  const mirrors = areas.flatMap(
    (wanted) =>
      attempt(() => {
        const { mirror, area } = placed(wanted, vaultFor, probe) ?? {};
        if (!mirror || !area) return undefined;
        hasNewMirror = prepareMirror(store, mirror) || hasNewMirror;
        const listing = listOrRecall(access, area, readSnapshot(currentOf(mirror)));
        const pin = () => linkOwn(currentOf(mirror), pinOf(mirror, id)) ?? mirror;
        const updateAndPin = () => {
          update(mirror, area, { ...listing, found: listing.found.filter(mayBeKept) }, probe, deadline);
          return pin();
        };
        // An older snapshot is better than none.
        return attempt(() => withLock(mirror, deadline - performance.now(), updateAndPin)) ?? pin();
      }) ?? [],
  );
  if (hasNewMirror) (await import("./expire.ts")).expireMirrors(store);
  return { mirrors, roots: areas.length > 0 ? areas.map(({ root }) => root) : [analysis.cwd] };
}
