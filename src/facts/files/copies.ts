import { followLinks } from "../../base/os/links.ts";
import { basename } from "../../base/paths.ts";
import { isSecretFile } from "../../base/secrets/files.ts";
import { isDatabaseName } from "../../model/build-output.ts";
import type { AtStake, Finding } from "../../model/finding.ts";
import { isInTree } from "../../model/known-paths.ts";
import type { Probe } from "../probe.ts";
import { questionIfNoCopy } from "./questions.ts";
import type { FileStake } from "./stakes.ts";
import { isEdit, isInTemp, isWorthAsking, type Taking } from "./taking.ts";
import { bytesOf, walk } from "./walk.ts";

// What the guard is asked to keep a copy of. It copies no secret, but is told of them so that it can say so.

/** The most that is copied only for convenience, or on a guess. */
const [SPARE_FILES, SPARE_BYTES] = [200, 5e6];

const isSmall = (probe: Probe, files: readonly string[]) =>
  files.length <= SPARE_FILES && bytesOf(probe, files) <= SPARE_BYTES;

function overwrittenFiles(probe: Probe, { taking, edits, others, secrets, unknown }: FileStake): readonly string[] {
  const needed = [...edits, ...others];
  if (taking.certainty === "guess") {
    // A guess at what an archive or a pipe replaces is not worth a large copy. Edits come first.
    const small = (files: readonly string[]) => files.filter((file) => bytesOf(probe, [file]) <= SPARE_BYTES / 5);
    return [small(needed), small(edits)].find((files) => isSmall(probe, files)) ?? [];
  }
  if (unknown) return taking.paths;
  const moved = needed.length > 0 ? (taking.moved ?? []).filter((path) => !isSecretFile(path)) : [];
  return [...needed, ...(isSmall(probe, moved) ? moved : []), ...secrets];
}

/** A folder is copied whole if little else is in it, so that `undo` gives back all of it. */
function deletedFiles(probe: Probe, stake: FileStake): Pick<AtStake, "paths" | "except"> {
  const { taking, edits, others, secrets, remade, unknown, takesHistory } = stake;
  if (takesHistory || unknown) return { paths: taking.paths, except: remade };
  if (edits.length + others.length === 0) return { paths: secrets };
  const [needed, left] = [new Set([...edits, ...others, ...secrets]), new Set(remade)];
  const { names, isPartial } = walk(probe, taking.paths, needed.size + SPARE_FILES, ({ path }) => left.has(path));
  const spare = names.filter((path) => !needed.has(path));
  if (isPartial || !isSmall(probe, spare)) return { paths: [...needed] };
  return { paths: taking.paths, except: [...remade, ...spare.filter(isSecretFile)] };
}

function filesToCopy(probe: Probe, stake: FileStake): AtStake | undefined {
  const { taking, takesHistory, edits } = stake;
  if (isInTemp(taking) && !takesHistory && edits.length === 0) return undefined;
  const files: AtStake =
    taking.effect.kind === "delete"
      ? { ...deletedFiles(probe, stake), change: "deleted" }
      : { paths: overwrittenFiles(probe, stake), change: "overwritten" };
  return files.paths.length > 0 ? files : undefined;
}

/** Whether it is worth a question if no copy can be kept. */
function needsCopy({ taking, edits, others }: FileStake): boolean {
  const { effect, isWholesale, isUpdate, unknown } = taking;
  // To refresh a backup or an installation is what such a line is for.
  const isRefresh = isUpdate && !isInTree(effect.target);
  if (!isWorthAsking(taking) || isEdit(taking) || isInTemp(taking) || isRefresh) return false;
  const mayBeFolder = unknown !== undefined && effect.kind === "delete" && effect.recursive;
  return isWholesale || mayBeFolder || [...edits, ...others].some((path) => isDatabaseName(basename(path)));
}

/** A finding that objects to nothing. It only brings the files to the guard, to be copied. */
const copyFinding = ({ effect }: Taking, atStake: AtStake): Finding => ({
  rule: "undo.copy",
  verdict: "allow",
  reason: "Takes files that may exist nowhere else.",
  atStake,
  invocation: effect.invocation,
  effect,
});

/** `isAsked` if the change gets a question in any case. */
export function copyFor(stake: FileStake, isAsked: boolean, probe: Probe): Finding[] {
  const { taking, edits, others, unknown } = stake;
  // `rm "logs/$name"` takes one file of many, and is not worth a large copy.
  const isWideGuess = taking.effect.kind === "delete" && !isAsked && !isWorthAsking(taking);
  if (isWideGuess && (unknown || !isSmall(probe, [...edits, ...others]))) return [];
  // Where nothing asks, there is no message to say that a secret has no copy.
  const files = filesToCopy(probe, isAsked ? stake : { ...stake, secrets: [] });
  const mayAsk = !isAsked && (files || taking.unknown) && needsCopy(stake);
  const question = mayAsk ? questionIfNoCopy(stake) : undefined;
  // What could not be listed is in no copy.
  if (question && taking.unknown) return [{ ...question, atStake: files }];
  return files ? [copyFinding(taking, { ...files, ifNoCopy: question })] : [];
}

export function dropCopiesFor(shredding: Taking): Finding {
  const { word, search, path } = shredding.effect.target;
  // A file that has gone already may still be in a copy.
  const isGone = shredding.paths.length === 0 && word.kind === "literal" && !search;
  return copyFinding(shredding, { paths: isGone && path ? [followLinks(path)] : shredding.paths, change: "shredded" });
}
