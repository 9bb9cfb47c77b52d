// Deleted files are always copied. These are the ones whose copy is not worth a note.

import { parentOf } from "../../base/paths.ts";
import { areTwinsOfTracked } from "../../facts/git/compare.ts";
import { repositoryAround } from "../../facts/git/repository.ts";
import { openProbe } from "../../facts/probe.ts";
import { isLogName } from "../../model/build-output.ts";
import { areByProducts } from "../checkpoints/by-products.ts";
import type { Occasion } from "../types.ts";
import type { Prospect } from "./plan.ts";
import type { Seen } from "./store/entry.ts";

/** Links, logs and what `sed -i.bak` or a merge leaves behind. */
const isLeftover = ({ path, stats }: Seen) =>
  !stats.isFile() || isLogName(path) || /\.(?:bak|orig|rej|swp)$|~$/.test(path);

export function mayBeMissed(seen: Prospect["seen"], occasion: Occasion): boolean {
  const paths = seen.filter((each) => !isLeftover(each)).map(({ path }) => path);
  if (!paths[0] || areByProducts(seen, occasion)) return false;
  const probe = openProbe(occasion.caller);
  const repository = repositoryAround(probe, parentOf(paths[0]));
  return !repository || !areTwinsOfTracked(probe, repository, paths);
}
