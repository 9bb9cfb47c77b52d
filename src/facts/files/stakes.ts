import { basename, isAtOrInside, parentOf } from "../../base/paths.ts";
import { isSecretFile } from "../../base/secrets/files.ts";
import { isDatabaseName } from "../../model/build-output.ts";
import { hasCacheName } from "../../model/caches.ts";
import type { Effect } from "../../model/effect.ts";
import { repositoryAround } from "../git/repository.ts";
import { stillUnsaved } from "../git/saved.ts";
import type { Inquiry } from "../inquiry.ts";
import type { Probe } from "../probe.ts";
import { OUT_OF_TIME, type ProbeAnswer, type Unknown } from "../unknown.ts";
import { partIn, type Surveyed, surveyRepositories } from "./ask-git.ts";
import { hasTwin, liesIn, putElsewhere } from "./elsewhere.ts";
import { findOnlyCopies, isSecretOnDisk, type OnlyCopies } from "./only-copies.ts";
import { isEdit, isInTemp, type Taking } from "./taking.ts";
import { bytesOf } from "./walk.ts";

/** What a change takes that exists nowhere else. Each list holds single files, but for `remade`. */
export interface FileStake extends Readonly<OnlyCopies> {
  readonly taking: Taking;
  /** Tracked files with uncommitted changes. */
  readonly edits: readonly string[];
  /** Why there may be more. */
  readonly unknown: Unknown | undefined;
  /** A rule has something against the change. */
  readonly isFlagged: boolean;
  /** A repository's unpushed commits go too, so git could bring nothing back. */
  readonly takesHistory: boolean;
}

type Losses = Omit<FileStake, "taking" | "isFlagged" | "takesHistory">;

const NO_LOSSES: Losses = { secrets: [], edits: [], others: [], remade: [], unknown: undefined };

const [FEW_FILES, FEW_BYTES] = [3, 2 ** 20];

const isInGitFolder = (path: string) => `${path}/`.includes("/.git/");

/** To copy a small file takes less time than to ask git whether that is needed. */
const isQuickerCopied = (probe: Probe, taking: Taking) =>
  taking.effect.kind === "write" &&
  (!taking.isWholesale || isEdit(taking)) &&
  taking.certainty === "exact" &&
  !taking.paths.some((path) => isDatabaseName(basename(path))) &&
  bytesOf(probe, taking.paths) <= FEW_BYTES;

/** With no time left to look, a file's name still tells that it holds secrets. */
const lossesByName = ({ paths, unknown = OUT_OF_TIME }: Taking): Losses => ({
  ...NO_LOSSES,
  secrets: paths.filter(isSecretFile),
  unknown,
});

function lossesOf(taking: Taking, surveyed: readonly Surveyed[], taken: ReadonlySet<string>, inquiry: Inquiry): Losses {
  const { probe } = inquiry;
  if (probe.isOutOfTime()) return lossesByName(taking);
  const saved = putElsewhere(taking.effect, inquiry);
  const paths = taking.paths.filter((path) => !liesIn(saved, path));
  const roots = surveyed.flatMap(({ repository, unknown }) => (unknown ? [] : repository.root));
  const skipped = new Set([...roots, ...saved]);
  const edits = new Set<string>();
  const sorted: ProbeAnswer<OnlyCopies>[] = [];
  const sort = (untracked: string[], ignored: string[], root?: string) => {
    if (!isInTemp(taking)) sorted.push(findOnlyCopies(probe, { untracked, ignored }, root, skipped));
  };

  for (const { repository, found, unknown } of surveyed) {
    const unsaved = stillUnsaved(found, repository, taking.effect.invocation, inquiry);
    const { root } = repository;
    for (const path of [unsaved.edited, unsaved.staged].flatMap((entries) => partIn(probe, paths, entries)))
      if (probe.stat(path) && !liesIn(saved, path)) edits.add(path);
    if (!unknown) sort(partIn(probe, paths, unsaved.untracked), partIn(probe, paths, unsaved.ignored), root);
  }
  const isKnownToGit = (path: string) => !isInGitFolder(path) && roots.some((root) => isAtOrInside(path, root));
  const outsideGit = paths.filter((path) => !isKnownToGit(path));
  sort(outsideGit, []);

  const all = (kind: keyof OnlyCopies) =>
    [...new Set(sorted.flatMap(({ found }) => found[kind]))].filter((path) => !edits.has(path));
  const gitUnknown = surveyed.find(({ unknown }) => unknown)?.unknown;
  const isWorthKeeping = (secret: string) => probe.stat(secret)?.size !== 0 && !hasTwin(secret, taken, inquiry);
  return {
    secrets: [...all("secrets"), ...[...edits].filter(isSecretFile)].filter(isWorthKeeping),
    edits: [...edits].filter((path) => !isSecretFile(path)).sort(),
    others: all("others"),
    // Without git's word, a folder that is named as build output may hold edits.
    remade: all("remade").filter((path) => !gitUnknown || hasCacheName(basename(path))),
    unknown: taking.unknown ?? gitUnknown ?? sorted.find(({ unknown }) => unknown)?.unknown,
  };
}

/** Whoever deletes one ordinary file by its name, outside any repository, means it to be gone. */
const isMeantToGo = (probe: Probe, { effect, isWholesale, paths }: Taking) =>
  effect.kind === "delete" && !isWholesale && paths.every((path) => !repositoryAround(probe, parentOf(path)));

/** The losses, where it takes neither git nor a walk to tell them. */
function plainLosses(probe: Probe, taking: Taking, isFlagged: boolean): Losses | undefined {
  const none = { ...NO_LOSSES, unknown: taking.unknown };
  if (taking.paths.length === 0) return none;
  if (probe.isOutOfTime()) return lossesByName(taking);
  if (isFlagged || taking.paths.length > FEW_FILES || taking.paths.some((path) => isSecretOnDisk(probe, path)))
    return undefined;
  if (isMeantToGo(probe, taking)) return none;
  return isQuickerCopied(probe, taking) ? { ...none, others: [...taking.paths] } : undefined;
}

/** Decides what each change would lose. */
export function stakesOf(
  takings: readonly Taking[],
  { flagged, withHistory }: Record<"flagged" | "withHistory", ReadonlySet<Effect | undefined>>,
  inquiry: Inquiry,
): FileStake[] {
  const { probe } = inquiry;
  const plain = new Map(takings.map((taking) => [taking, plainLosses(probe, taking, flagged.has(taking.effect))]));
  const rest = takings.filter((taking) => !plain.get(taking));
  const surveyed = surveyRepositories(rest, probe);
  const taken = new Set(takings.flatMap(({ paths }) => paths));
  return takings.map((taking) => ({
    ...(plain.get(taking) ?? lossesOf(taking, surveyed.get(taking) ?? [], taken, inquiry)),
    taking,
    isFlagged: flagged.has(taking.effect),
    takesHistory: withHistory.has(taking.effect),
  }));
}
