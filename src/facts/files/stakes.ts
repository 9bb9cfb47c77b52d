import { basename, isAtOrInside, liesIn } from "../../base/paths.ts";
import { isSecretFile } from "../../base/secrets/files.ts";
import { hasCacheName } from "../../model/caches.ts";
import type { Effect } from "../../model/effect.ts";
import { entriesOfTarget } from "../expand.ts";
import { follows, hasSavedEdits, heldBy, stepsBefore } from "../git/earlier-steps.ts";
import { withEditsSaved } from "../git/files.ts";
import { isStoredIn } from "../git/repositories.ts";
import type { Repository } from "../git/repository.ts";
import type { Inquiry } from "../inquiry.ts";
import { OUT_OF_TIME, type ProbeAnswer, type Unknown } from "../unknown.ts";
import { partIn, type Surveyed, surveyRepositories } from "./ask-git.ts";
import { hasTwin, putElsewhere } from "./elsewhere.ts";
import { meantToGo } from "./meant-to-go.ts";
import { findOnlyCopies, isSecretOnDisk, type OnlyCopies } from "./only-copies.ts";
import { isGuess, isInTemp, type Taking } from "./taking.ts";

/** What a change takes that exists nowhere else. Each list holds single files, but for `remade`. */
export interface FileStake extends Readonly<OnlyCopies> {
  readonly taking: Taking;
  /** Tracked files with uncommitted changes. */
  readonly edits: readonly string[];
  /** Files and folders of which no copy is wanted. The lists above have them too, as a rule may ask about them. */
  readonly unwanted: ReadonlySet<string>;
  /** Why there may be more. */
  readonly unknown: Unknown | undefined;
  /** A rule has something against the change. */
  readonly isFlagged: boolean;
  /** A repository's unpushed commits go too, so git could bring nothing back. */
  readonly takesHistory: boolean;
}

type Losses = Omit<FileStake, "taking" | "isFlagged" | "takesHistory">;

const NO_LOSSES: Losses = { secrets: [], edits: [], others: [], remade: [], unwanted: new Set(), unknown: undefined };

const isInGitFolder = (path: string) => `${path}/`.includes("/.git/");

/** With no time left to look, a file's name still tells that it holds secrets. */
const lossesByName = ({ paths, unknown = OUT_OF_TIME }: Taking): Losses => ({
  ...NO_LOSSES,
  secrets: paths.filter(isSecretFile),
  unknown,
});

/** An earlier command has stashed or committed them, and that outlasts the line. */
function areEditsSafe(repository: Repository, { effect: { invocation } }: Taking, inquiry: Inquiry): boolean {
  const { probe, analysis } = inquiry;
  const deletesRepository = (effect: Effect) =>
    effect.kind === "delete" && effect.recursive && isStoredIn(probe, repository, entriesOfTarget(probe, effect));
  const scene = { ...inquiry, repository, invocation };
  if (!hasSavedEdits(scene)) return false;
  const arePushed = stepsBefore(scene).at(-1)?.does === "push" && heldBy(scene, ["push"]).includes("HEAD");
  return (arePushed && !follows(scene, "stash")) || !analysis.effects.some(deletesRepository);
}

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
    const unsaved = areEditsSafe(repository, taking, inquiry) ? withEditsSaved(found) : found;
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
  const unwanted = new Set(meantToGo(taking, inquiry));
  // A history, or what has just been encrypted, is a secret only in that it must not be copied.
  const isDear = (secret: string) => isSecretFile(secret) || !liesIn(unwanted, secret);
  const editedSecrets = new Set([...edits].filter((path) => isSecretOnDisk(probe, path)));
  const secrets = [...all("secrets"), ...editedSecrets];
  return {
    secrets: secrets.filter(isDear).filter(isWorthKeeping),
    edits: [...edits].filter((path) => !editedSecrets.has(path)).sort(),
    others: [...all("others"), ...secrets.filter((path) => !isDear(path))],
    unwanted,
    // Without git's word, a folder that is named as build output may hold edits.
    remade: all("remade").filter((path) => !gitUnknown || hasCacheName(basename(path))),
    unknown: taking.unknown ?? gitUnknown ?? sorted.find(({ unknown }) => unknown)?.unknown,
  };
}

/** Decides what each change would lose. */
export function stakesOf(
  takings: readonly Taking[],
  { flagged, withHistory }: Record<"flagged" | "withHistory", ReadonlySet<Effect | undefined>>,
  inquiry: Inquiry,
): FileStake[] {
  const { probe } = inquiry;
  // What is only guessed at is left to a checkpoint, unless a rule's question depends on it.
  const toSort = new Set(
    takings.filter((each) => each.paths.length > 0 && (!isGuess(each) || flagged.has(each.effect))),
  );
  const surveyed = surveyRepositories([...toSort], probe);
  const taken = new Set(takings.flatMap(({ paths }) => paths));
  return takings.map((taking) => ({
    ...(toSort.has(taking)
      ? lossesOf(taking, surveyed.get(taking) ?? [], taken, inquiry)
      : { ...NO_LOSSES, unknown: taking.unknown }),
    taking,
    isFlagged: flagged.has(taking.effect),
    takesHistory: withHistory.has(taking.effect),
  }));
}
