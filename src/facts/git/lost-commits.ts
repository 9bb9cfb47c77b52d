import type { Word } from "../../syntax/shell/word.ts";
import { followsBranchMove, followsMerge } from "../earlier.ts";
import { amount, type Loss, lossOf } from "../loss.ts";
import { inTime } from "../probe.ts";
import { findCommits, findStashes } from "./commits.ts";
import { currentBranch } from "./repository.ts";
import type { Site } from "./site.ts";

/** The line shows it, and it could not pass for an option. */
export const isPlain = ({ kind, text }: Word): boolean => kind === "literal" && !text.startsWith("-");

const operandsOf = ({ call: { operands } }: Site) =>
  operands.every(isPlain) ? operands.map(({ text }) => text) : undefined;

export function dropped({ probe, cwd }: Site, where: string, revisions: string[]): Loss[] {
  const commits = findCommits(probe, cwd, revisions);
  return lossOf(commits, `Drops ${amount(commits, "commit")} ${where}`);
}

export function lostByReset(site: Site): Loss[] {
  const [target = "HEAD"] = operandsOf(site) ?? [];
  if (target === "HEAD" || followsBranchMove(site.earlier)) return [];
  return dropped(site, `from ${currentBranch(site.probe, site.repository) ?? "HEAD"}`, ["HEAD", `^${target}`]);
}

export function lostWithBranches(site: Site): Loss[] {
  const branches = followsMerge(site.earlier) ? [] : (operandsOf(site) ?? []);
  const kept = [...branches.map((branch) => `--exclude=${branch}`), "--branches", "--remotes", "--tags"];
  const tips = branches.map((branch) => `refs/heads/${branch}`);
  const holders = branches.length === 1 ? `${branches[0]} has` : "these branches have";
  return tips.length > 0 ? dropped(site, `that only ${holders}`, ["--ignore-missing", ...tips, "--not", ...kept]) : [];
}

/** One call to git lists them all, as the time is too short for one a branch. */
function lostByPushingAll(site: Site, remote: string): Loss[] {
  const format = `--format=refs/remotes/${remote}/%(refname:lstrip=2)`;
  const tracking = site.probe.git(site.cwd, ["for-each-ref", format, "refs/heads"])?.split("\n").slice(0, -1) ?? [];
  return dropped(site, `from ${remote}`, ["--ignore-missing", ...tracking, "--not", "--branches"]);
}

/** As of the last fetch: the remote is never asked. */
export function lostOnRemote(site: Site): Loss[] {
  const { flags } = site.call;
  const operands = operandsOf(site);
  if (!operands || followsMerge(site.earlier)) return [];
  const [remote, ...refspecs] = operands;
  const name = remote ?? "origin";
  if (flags.has("all")) return lostByPushingAll(site, name);
  if (flags.has("mirror")) return dropped(site, `from ${name}`, [`--remotes=${name}`, "--not", "--branches"]);
  if (flags.has("prune", "tags")) return [];
  const hasHeadMoved = followsBranchMove(site.earlier);
  const current = currentBranch(site.probe, site.repository);
  if (!remote) return hasHeadMoved ? [] : dropped(site, `from the remote ${current ?? "branch"}`, ["@{push}", "^HEAD"]);

  return inTime(site.probe, refspecs.length > 0 ? refspecs : ["HEAD"], (refspec) => {
    const [source = "", destination = source] = refspec
      .replace(/^\+/, "")
      .replace(/^@(?=:|$)/, "HEAD")
      .split(":");
    const isDeleted = flags.has("delete") || source === "";
    if (!isDeleted && !flags.has("force") && !refspec.startsWith("+")) return [];
    if (source === "HEAD" && hasHeadMoved) return [];
    const tracking = `${remote}/${destination === "HEAD" ? current : destination.replace(/^refs\/heads\//, "")}`;
    const kept = isDeleted
      ? ["--not", `--exclude=${tracking}`, `--exclude=${remote}/HEAD`, "--remotes"]
      : [`^${source}`];
    return dropped(site, `from ${tracking}`, [`refs/remotes/${tracking}`, ...kept]);
  });
}

export function lostStashes(site: Site): Loss[] {
  const all = findStashes(site.probe, site.repository);
  const [which = "0"] = site.call.operands.map(({ text }) => text.replace(/^stash@\{(\d+)\}$/, "$1"));
  const names = site.call.subcommand[1]?.text === "clear" ? all : all.filter((_, place) => String(place) === which);
  return lossOf({ names, isPartial: false }, `Drops ${names.length} ${names.length === 1 ? "stash" : "stashes"}`);
}
