import { foldersUpFrom, isAtOrInside, parentOf } from "../../base/paths.ts";
import { hasCacheName, isDatabaseName } from "../../model/remade.ts";
import { isSecretFile } from "../../model/secret-files.ts";
import { basename } from "../../syntax/shell/word.ts";
import { findUnsavedFiles, type UnsavedFiles } from "../git/files.ts";
import { repositoriesTouched } from "../git/repositories.ts";
import { type Repository, repositoryAround } from "../git/repository.ts";
import { stillUnsaved } from "../git/saved.ts";
import type { Inquiry } from "../inquiry.ts";
import type { Probe } from "../probe.ts";
import type { Answer, Unknown } from "../unknown.ts";
import { hasTwin, liesIn, putElsewhere } from "./elsewhere.ts";
import { findOnlyCopies, type OnlyCopies } from "./only-copies.ts";
import type { Taking } from "./taking.ts";
import { bytesOf } from "./walk.ts";

/** What a change takes that exists nowhere else. Each list holds single files, but for `remade`. */
export interface FileStake extends Readonly<OnlyCopies> {
  readonly taking: Taking;
  /** Tracked files with uncommitted changes. */
  readonly edits: readonly string[];
  /** Why there may be more. */
  readonly unknown: Unknown | undefined;
}

const [FEW_FILES, FEW_BYTES] = [3, 2 ** 20];

export const isEdit = ({ effect }: Taking): boolean => effect.kind === "write" && effect.mode === "edit";

/** What is in the temp folder is meant to go, but for a repository's edits. */
export const isInTemp = ({ effect: { target } }: Taking): boolean =>
  target.zone === "temp" || target.zone === "temp-folder";

const isInGitFolder = (path: string) => `${path}/`.includes("/.git/");

/** To copy a small file takes less time than to ask git whether that is needed. */
const isQuickerCopied = (probe: Probe, taking: Taking) =>
  taking.effect.kind === "write" &&
  (!taking.isWholesale || isEdit(taking)) &&
  taking.certainty === "exact" &&
  taking.paths.length <= FEW_FILES &&
  !taking.paths.some((path) => isSecretFile(path) || isDatabaseName(basename(path))) &&
  bytesOf(probe, taking.paths) <= FEW_BYTES;

/** Asks git once for each repository, whatever the number of changes that meet it. */
function surveyRepositories(takings: readonly Taking[], probe: Probe) {
  const touched = new Map(
    takings.map((taking) => [
      taking,
      repositoriesTouched(probe, taking.paths).filter(({ root, gitFolder }) => root !== gitFolder),
    ]),
  );
  const answers = new Map<string, Answer<UnsavedFiles>>();
  function unsavedIn(repository: Repository): Answer<UnsavedFiles> {
    const meeting = () => takings.filter((taking) => touched.get(taking)?.some(({ root }) => root === repository.root));
    const look = (all: Taking[]) =>
      findUnsavedFiles(
        probe,
        repository,
        all.flatMap(({ paths }) => paths),
        { onlyTracked: all.every(isInTemp) },
      );
    const answer = answers.get(repository.root) ?? look(meeting());
    answers.set(repository.root, answer);
    return answer;
  }
  return (taking: Taking) =>
    (touched.get(taking) ?? []).map((repository) => ({ repository, ...unsavedIn(repository) }));
}

/** Of git's answer for the whole line, the part that lies in some paths. */
function partIn(paths: readonly string[], entries: readonly string[]): string[] {
  const [asked, listed] = [new Set(paths), new Set(entries)];
  return [
    ...new Set([...entries.filter((entry) => liesIn(asked, entry)), ...paths.filter((path) => liesIn(listed, path))]),
  ];
}

function stakeOf(
  taking: Taking,
  surveyed: ReturnType<ReturnType<typeof surveyRepositories>>,
  taken: ReadonlySet<string>,
  inquiry: Inquiry,
): FileStake {
  const { probe } = inquiry;
  const saved = putElsewhere(taking.effect, inquiry);
  const paths = taking.paths.filter((path) => !liesIn(saved, path));
  const roots = surveyed.flatMap(({ repository, unknown }) => (unknown ? [] : repository.root));
  const skipped = new Set([...roots, ...saved]);
  const edits = new Set<string>();
  const sorted: Answer<OnlyCopies>[] = [];
  const sort = (untracked: string[], ignored: string[], root?: string) => {
    if (!isInTemp(taking)) sorted.push(findOnlyCopies(probe, { untracked, ignored }, root, skipped));
  };

  for (const { repository, found, unknown } of surveyed) {
    const unsaved = stillUnsaved(found, repository, taking.effect.invocation, inquiry);
    const { root } = repository;
    for (const path of partIn(paths, [...unsaved.edited, ...unsaved.staged]))
      if (probe.stat(path) && !liesIn(saved, path)) edits.add(path);
    if (!unknown) sort(partIn(paths, unsaved.untracked), partIn(paths, unsaved.ignored), root);
  }
  const isKnownToGit = (path: string) => !isInGitFolder(path) && roots.some((root) => isAtOrInside(path, root));
  sort(
    paths.filter((path) => !isKnownToGit(path)),
    [],
  );

  const all = (kind: keyof OnlyCopies) =>
    [...new Set(sorted.flatMap(({ found }) => found[kind]))].filter((path) => !edits.has(path));
  const gitUnknown = surveyed.find(({ unknown }) => unknown)?.unknown;
  const isWorthKeeping = (secret: string) => probe.stat(secret)?.size !== 0 && !hasTwin(secret, taken, inquiry);
  return {
    taking,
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
  effect.kind === "delete" &&
  !isWholesale &&
  paths.every((path) => !isSecretFile(path) && !repositoryAround(probe, parentOf(path)));

/** Decides what each change would lose. `isAsked` tells whether a rule asks about one. */
export function stakesOf(
  takings: readonly Taking[],
  isAsked: (taking: Taking) => boolean,
  inquiry: Inquiry,
): FileStake[] {
  const { probe } = inquiry;
  const quickly = (taking: Taking): FileStake | undefined => {
    const stake = { taking, secrets: [], edits: [], others: [], remade: [], unknown: taking.unknown };
    if (taking.paths.length === 0) return stake;
    if (isAsked(taking)) return undefined;
    if (isMeantToGo(probe, taking)) return stake;
    return isQuickerCopied(probe, taking) ? { ...stake, others: [...taking.paths] } : undefined;
  };
  const quick = takings.map(quickly);
  const surveyed = surveyRepositories(
    takings.filter((_, at) => !quick[at]),
    probe,
  );
  const taken = new Set(takings.flatMap(({ paths }) => paths));
  return takings.map((taking, at) => quick[at] ?? stakeOf(taking, surveyed(taking), taken, inquiry));
}
