import { isNamedIn } from "../../base/glob.ts";
import type { Pushed, RefUpdate } from "../../model/work.ts";
import { quote } from "../../syntax/shell/word.ts";
import { inTime } from "../probe.ts";
import { findCommits, isSquashedInto, resolve } from "./commits.ts";
import { follows } from "./earlier-steps.ts";
import { dropped } from "./lost-commits.ts";
import { linesOf } from "./output.ts";
import { currentBranch } from "./repository.ts";
import { settingOf } from "./settings.ts";
import type { Site } from "./site.ts";
import { NOT_SHOWN, NOTHING, type Stake } from "./stake.ts";

/** With `push.default = upstream`, a branch goes to the one that it tracks, whatever its own name. */
function destinationOf({ probe, repository }: Site, { source, destination }: RefUpdate): string {
  const shortName = (ref: string) => ref.replace(/^refs\/heads\//, "");
  const named = destination === "HEAD" ? (currentBranch(probe, repository) ?? "branch") : shortName(destination);
  const goesUpstream = ["upstream", "tracking"].includes(settingOf(probe, repository, "push.default") ?? "");
  if (!goesUpstream || source !== destination) return named;
  return shortName(settingOf(probe, repository, `branch.${named}.merge`) ?? named);
}

function lostByUpdate(site: Site, remote: string | undefined, update: RefUpdate): Stake {
  const { source } = update;
  const branch = destinationOf(site, update);
  const tracking = `${remote}/${branch}`;
  const kept = source ? [`^${source}`] : ["--not", `--exclude=${tracking}`, `--exclude=${remote}/HEAD`, "--remotes"];
  const { losses, newest } = remote
    ? dropped(site, `from ${tracking}`, [`refs/remotes/${tracking}`, ...kept])
    : dropped(site, `from the remote ${branch}`, ["@{push}", ...kept]);
  return { losses, recovery: newest ? [`branch ${quote(`${branch}-rescued`)} ${newest}`] : [] };
}

const MAIN_LINES = ["main", "master", "develop", "trunk"];
/** Branches that stay, and often are deployed, even when a main line has all their commits. */
const LASTING = [
  ["HEAD", "dev", "development", "next", "stable*", "staging", "prod", "production", "gh-pages"],
  ["release*", "support/*", "maint*", "*.x"],
];
const VERSION = /^v?\d+(?:\.\d+)*$/;

/** Whether a remote's branch is a topic whose work is all on a main line, there or here. */
function isMerged({ probe, cwd }: Site, remote: string, branch: string): boolean {
  if (MAIN_LINES.includes(branch) || isNamedIn(LASTING, branch) || VERSION.test(branch)) return false;
  const [tip, head] = [`refs/remotes/${remote}/${branch}`, `refs/remotes/${remote}/HEAD`];
  const mainLines = MAIN_LINES.flatMap((name) => [`refs/remotes/${remote}/${name}`, `refs/heads/${name}`]);
  const refs = linesOf(
    probe.git(cwd, [
      "for-each-ref",
      "--format=%(if)%(symref)%(then)%(symref)%(else)%(refname)%(end)",
      head,
      ...mainLines,
    ]),
  );
  if (refs.includes(tip) || !resolve(probe, cwd, tip)) return false;
  return (
    findCommits(probe, cwd, [tip, "--not", ...refs]).names.length === 0 ||
    refs.some((ref) => isSquashedInto(probe, cwd, tip, ref))
  );
}

/** As of the last fetch: the remote is never asked. */
export function lostOnRemote(site: Site, { remote, updates, isDefault }: Pushed): Stake {
  const { probe, cwd, repository } = site;
  const name = remote ?? "origin";
  const isMergedTopic = (update: RefUpdate) => !update.source && isMerged(site, name, destinationOf(site, update));
  if (typeof updates !== "string" && updates.every(isMergedTopic)) return NOTHING;
  // Others may have pushed since the last fetch, so to find no commits proves nothing.
  probe.giveUp(NOT_SHOWN);
  if (follows(site, "switch", "commit", "commit-all", "merge", "other")) return NOTHING;
  if (updates === "mirror") return dropped(site, `from ${name}`, [`--remotes=${name}`, "--not", "--branches"]);
  if (updates === "branches" || (isDefault && settingOf(probe, repository, "push.default") === "matching")) {
    const tracking = linesOf(
      probe.git(cwd, ["for-each-ref", `--format=refs/remotes/${name}/%(refname:lstrip=2)`, "refs/heads"]),
    );
    return dropped(site, `from ${name}`, ["--ignore-missing", ...tracking, "--not", "--branches"]);
  }
  const stakes = inTime(probe, updates, (update) => lostByUpdate(site, remote, update));
  return { losses: stakes.flatMap(({ losses }) => losses), recovery: stakes.flatMap(({ recovery = [] }) => recovery) };
}
