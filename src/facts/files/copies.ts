import type { AtStake } from "../../model/finding.ts";
import { hasCacheName } from "../../model/remade.ts";
import { isSecretFile } from "../../model/secret-files.ts";
import { basename } from "../../syntax/shell/word.ts";
import type { Probe } from "../probe.ts";
import type { FileStake } from "./stakes.ts";
import { bytesOf, walk } from "./walk.ts";

/** What may be copied beyond need. */
const [SPARE_FILES, SPARE_BYTES] = [200, 5e6];

/**
 * What to keep a copy of. A deleted folder is copied whole if little else is in it, so that `undo` gives back all of it.
 * `takesHistory` if git could not bring the rest back either.
 */
export function filesToCopy(probe: Probe, stake: FileStake, takesHistory: boolean): AtStake | undefined {
  const { taking, edits, others, secrets, remade, unknown } = stake;
  const needed = [...edits, ...others];
  const isSmall = (files: readonly string[]) => files.length <= SPARE_FILES && bytesOf(probe, files) <= SPARE_BYTES;

  if (taking.effect.kind !== "delete") {
    // A guess at what an archive replaces is not worth a large copy.
    const isWorthIt = taking.certainty !== "guess" || (!unknown && isSmall(needed));
    if (unknown && taking.certainty !== "guess") return { paths: taking.paths, except: secrets, change: "overwritten" };
    const moved = taking.moved?.filter((path) => !isSecretFile(path)) ?? [];
    const paths = isSmall(moved) ? [...needed, ...moved] : needed;
    return needed.length > 0 && isWorthIt ? { paths, change: "overwritten" } : undefined;
  }

  const whole: AtStake = { paths: taking.paths, except: [...remade, ...secrets], change: "deleted" };
  if (takesHistory || unknown) return whole;
  if (needed.length === 0) return undefined;
  const [left, wanted] = [new Set(whole.except), new Set(needed)];
  const { names, isPartial } = walk(probe, taking.paths, needed.length + SPARE_FILES, ({ path }) => left.has(path));
  const spare = names.filter((path) => !wanted.has(path));
  if (isPartial || !isSmall(spare)) return { paths: needed, change: "deleted" };
  return { ...whole, except: [...left, ...spare.filter(isSecretFile)] };
}
