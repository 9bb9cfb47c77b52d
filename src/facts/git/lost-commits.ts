import { followsBranchMove } from "../earlier.ts";
import { amount, type Loss, lossOf } from "../loss.ts";
import { findCommits, findStashes } from "./commits.ts";
import { currentBranch } from "./repository.ts";
import type { Site } from "./site.ts";

/** The operands, if the line shows them all and none could pass for an option. */
function operandsOf({ call }: Site): string[] | undefined {
  const arePlain = call.operands.every(({ kind, text }) => kind === "literal" && !text.startsWith("-"));
  return arePlain ? call.operands.map(({ text }) => text) : undefined;
}

function dropped({ probe, cwd }: Site, where: string, revisions: string[]): Loss[] {
  const commits = findCommits(probe, cwd, revisions);
  return lossOf(commits, `Drops ${amount(commits, "commit")} ${where}`);
}

const branchAtStart = ({ probe, repository, call, analysis }: Site) =>
  followsBranchMove(call.invocation, analysis) ? undefined : currentBranch(probe, repository);

export function lostByReset(site: Site): Loss[] {
  const [target = "HEAD"] = operandsOf(site) ?? [];
  if (target === "HEAD" || followsBranchMove(site.call.invocation, site.analysis)) return [];
  return dropped(site, `from ${currentBranch(site.probe, site.repository) ?? "HEAD"}`, ["HEAD", `^${target}`]);
}

export function lostWithBranches(site: Site): Loss[] {
  const branches = operandsOf(site) ?? [];
  const kept = [...branches.map((branch) => `--exclude=${branch}`), "--branches", "--remotes", "--tags"];
  return branches.flatMap((branch) =>
    dropped(site, `that only ${branch} has`, [`refs/heads/${branch}`, "--not", ...kept]),
  );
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
  if (!operands) return [];
  const [remote, ...refspecs] = operands;
  if (flags.has("all")) return lostByPushingAll(site, remote ?? "origin");
  if (flags.has("mirror", "prune", "tags")) {
    return flags.has("mirror") && remote
      ? dropped(site, `from ${remote}`, [`--remotes=${remote}`, "--not", "--branches"])
      : [];
  }
  const current = branchAtStart(site);
  if (!remote) return current ? dropped(site, `from the remote ${current}`, ["@{push}", "^HEAD"]) : [];

  return (refspecs.length > 0 ? refspecs : ["HEAD"]).flatMap((refspec) => {
    const [source = "", destination = source] = refspec.replace(/^\+/, "").split(":");
    const isDeleted = flags.has("delete") || source === "";
    if (!isDeleted && !flags.has("force") && !refspec.startsWith("+")) return [];
    if (source === "HEAD" && !current) return [];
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
