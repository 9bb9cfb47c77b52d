import { followLinks } from "../../base/os/links.ts";
import { basename, liesIn } from "../../base/paths.ts";
import { isSecretFile } from "../../base/secrets/files.ts";
import { isDatabaseName, isLogName } from "../../model/build-output.ts";
import type { AtStake, Finding } from "../../model/finding.ts";
import { isInTree } from "../../model/known-paths.ts";
import { entriesOfTarget } from "../expand.ts";
import { type Inquiry, isFromAgent } from "../inquiry.ts";
import type { Probe } from "../probe.ts";
import { isUndisturbed } from "./elsewhere.ts";
import { questionIfNoCopy } from "./questions.ts";
import type { FileStake } from "./stakes.ts";
import { isEdit, isGuess, isInTemp, type Taking } from "./taking.ts";
import { bytesOf, walk } from "./walk.ts";

// What the guard is asked to keep a copy of. It copies no secret, but is told of them so that it can say so.

/** The most that is copied only for convenience. */
const [SPARE_FILES, SPARE_BYTES] = [200, 5e6];

const isSmall = (probe: Probe, files: readonly string[]) =>
  files.length <= SPARE_FILES && bytesOf(probe, files) <= SPARE_BYTES;

function overwrittenFiles(probe: Probe, { taking, edits, others, secrets, unknown }: FileStake): readonly string[] {
  if (unknown) return taking.paths;
  const needed = [...edits, ...others];
  const moved = needed.length > 0 ? (taking.moved ?? []).filter((path) => !isSecretFile(path)) : [];
  // An edit in place changes the text that it names, so a secret needs neither a copy nor a word.
  return [...needed, ...(isSmall(probe, moved) ? moved : []), ...(isEdit(taking) ? [] : secrets)];
}

/** A folder is copied whole if little else is in it, so that `undo` gives back all of it. */
function deletedFiles(probe: Probe, stake: FileStake): Pick<AtStake, "paths" | "except"> {
  const { taking, edits, others, secrets, remade, unknown, takesHistory } = stake;
  if (takesHistory || unknown) return { paths: taking.paths, except: remade };
  const needed = new Set([...edits, ...others, ...secrets]);
  if ([...edits, ...others].every((path) => probe.stat(path)?.size === 0)) return { paths: secrets };
  const left = new Set(remade);
  const { names, isPartial } = walk(probe, taking.paths, needed.size + SPARE_FILES, ({ path }) => left.has(path));
  const spare = names.filter((path) => !needed.has(path));
  if (isPartial || !isSmall(probe, spare)) return { paths: [...needed] };
  return { paths: taking.paths, except: [...remade, ...spare.filter(isSecretFile)] };
}

function filesToCopy(probe: Probe, stake: FileStake): AtStake | undefined {
  const { taking, takesHistory, edits } = stake;
  if (isGuess(taking) || (isInTemp(taking) && !takesHistory && edits.length === 0)) return undefined;
  const files: AtStake =
    taking.effect.kind === "delete"
      ? { ...deletedFiles(probe, stake), change: "deleted" }
      : { paths: overwrittenFiles(probe, stake), change: "overwritten" };
  return files.paths.length > 0 ? files : undefined;
}

/** Whether the files may go even if no copy of them can be kept. */
function mayGoUncopied({ taking, edits, others, secrets }: FileStake, { analysis }: Inquiry): boolean {
  const { effect, isWholesale, isUpdate, unknown } = taking;
  const names = [...edits, ...others].map(basename);
  if (isGuess(taking) || isInTemp(taking)) return true;
  if (secrets.length > 0 && !isEdit(taking)) return false;
  if (effect.kind === "delete") {
    const mayBeFolder = unknown !== undefined && effect.recursive;
    // A person who names a file means it, and gets a note.
    return !isFromAgent(analysis) && !isWholesale && !mayBeFolder && !names.some(isDatabaseName);
  }
  // To refresh a backup or an installation is what such a line is for.
  if (isUpdate && !isInTree(effect.target)) return true;
  // The rules on data judge a statement.
  if (isEdit(taking) && names.every(isDatabaseName)) return true;
  return (names.length > 0 ? names : [basename(effect.target.path ?? "")]).every(isLogName);
}

/** A finding that objects to nothing. It only tells the guard what to keep, or to forget. */
const copyFinding = ({ effect }: Taking, about: Pick<Finding, "atStake" | "mayTake">): Finding => ({
  rule: "undo.copy",
  verdict: "allow",
  reason: "Takes files that may exist nowhere else.",
  ...about,
  invocation: effect.invocation,
  effect,
});

function withoutUnwanted(stake: FileStake): FileStake {
  const wanted = (paths: readonly string[]) => paths.filter((path) => !liesIn(stake.unwanted, path));
  const { taking, edits, others } = stake;
  return { ...stake, taking: { ...taking, paths: wanted(taking.paths) }, edits: wanted(edits), others: wanted(others) };
}

function copyFor(stake: FileStake, isAsked: boolean, inquiry: Inquiry): Finding[] {
  const { taking } = stake;
  const files = filesToCopy(inquiry.probe, stake);
  const mayAsk = !isAsked && (files || taking.unknown) && !mayGoUncopied(stake, inquiry);
  const question = mayAsk ? questionIfNoCopy(stake, inquiry) : undefined;
  // What could not be listed is in no copy.
  if (question && taking.unknown) return [{ ...question, atStake: files }];
  return files ? [copyFinding(taking, { atStake: { ...files, ifNoCopy: question } })] : [];
}

/** For a change whose files could not be worked out, or may be others by the time that it is made. */
function leftToCheckpoint(taking: Taking, inquiry: Inquiry): Finding[] {
  const { paths, certainty, unknown, effect } = taking;
  if (inquiry.probe.isOutOfTime()) return [copyFinding(taking, { mayTake: paths })];
  if (certainty !== "guess" && !unknown && isUndisturbed(effect, inquiry)) return [];
  return [copyFinding(taking, { mayTake: paths.length > 0 ? paths : entriesOfTarget(inquiry.probe, effect) })];
}

/** `isAsked` if the change gets a question in any case. */
export const copiesFor = (stake: FileStake, isAsked: boolean, inquiry: Inquiry): Finding[] => [
  ...copyFor(withoutUnwanted(stake), isAsked, inquiry),
  ...leftToCheckpoint(stake.taking, inquiry),
  ...(stake.unwanted.size > 0 ? [dropCopiesFor({ ...stake.taking, paths: [...stake.unwanted] })] : []),
];

/** A file that has gone already may still be in a copy. */
export function dropCopiesFor(taking: Taking): Finding {
  const { word, search, path } = taking.effect.target;
  const isGone = taking.paths.length === 0 && word.kind === "literal" && !search;
  const paths = isGone && path ? [followLinks(path)] : taking.paths;
  return copyFinding(taking, { atStake: { paths, change: "shredded" } });
}
