import type { Branches, Pushed, RefUpdate, Stashes } from "../../model/work.ts";
import { quote } from "../../syntax/shell/word.ts";
import { amount, lossOf } from "../loss.ts";
import { inTime } from "../probe.ts";
import { findCommits, findStashes, idOf, linesOf } from "./commits.ts";
import { settingOf } from "./files.ts";
import { currentBranch, mayHaveRef } from "./repository.ts";
import { refsBefore } from "./saved.ts";
import type { Site } from "./site.ts";
import { isPlain, NOT_SHOWN, NOTHING, type Stake } from "./stake.ts";

function dropped({ probe, cwd }: Site, where: string, revisions: readonly string[]) {
  const commits = findCommits(probe, cwd, revisions);
  return {
    losses: lossOf(commits, `Drops ${amount(commits, "commit")} ${where}`),
    newest: idOf(commits.names[0] ?? ""),
  };
}

/** The commits that no branch, tag or remote has any more once some branches are deleted or put somewhere else. */
export function lostWithBranches(site: Site, { names, place }: Branches): Stake {
  const { probe, repository, invocation } = site;
  // `@{-1}` names a branch by a way that only git follows.
  if (names.some((name) => !isPlain(name) || name.text.includes("@{")) || (place && !isPlain(place)))
    return probe.giveUp(NOT_SHOWN) ?? NOTHING;
  const { head, held } = refsBefore(repository, invocation, site);
  const current = currentBranch(probe, repository);
  const isCurrent = names.length === 0;
  if (place?.text === "HEAD" && (isCurrent || (head === "HEAD" && names[0]?.text === current))) return NOTHING;
  const needsHead = isCurrent || /^(?:HEAD|@)/.test(place?.text ?? "");
  if (needsHead && (!head || (isCurrent && head !== "HEAD"))) return probe.giveUp(NOT_SHOWN) ?? NOTHING;

  const branches = isCurrent ? [current ?? "HEAD"] : names.map(({ text }) => text);
  const existing = branches.filter((name) => isCurrent || mayHaveRef(probe, repository, `refs/heads/${name}`));
  if (existing.length === 0) return NOTHING;
  const tipOf = (name: string) => (isCurrent ? "HEAD" : `refs/heads/${name}`);
  const target = place ? [place.text.replace(/^(?:HEAD|@(?!\{))/, () => head ?? "HEAD")] : [];
  const others = [...branches.map((name) => `--exclude=${name}`), "--branches", "--remotes", "--tags"];
  const kept = ["--not", ...target, ...others, ...held];
  const only = (some: readonly string[]) =>
    dropped(site, `that only ${some.length === 1 ? `${some[0]} has` : "these branches have"}`, [
      "--ignore-missing",
      ...some.map(tipOf),
      ...kept,
    ]);
  const { losses } = only(existing);
  const recovery = inTime(probe, losses.length > 0 ? existing : [], (name) => {
    const { newest } = only([name]);
    return newest ? `branch ${quote(place ? `${name}-rescued` : name)} ${newest}` : [];
  });
  return { losses, recovery };
}

export function lostStashes({ probe, repository }: Site, { which }: Stashes): Stake {
  const all = findStashes(probe, repository);
  const place = which === "all" ? undefined : which.text.replace(/^(?:refs\/)?stash@\{(\d+)\}$/, "$1");
  if (place !== undefined && !/^\d+$/.test(place)) return probe.giveUp(NOT_SHOWN) ?? NOTHING;
  const stashes = all.filter((_, at) => place === undefined || at === Number(place));
  const names = stashes.map((stash) => stash.slice(idOf(stash).length + 1));
  const claim = `Drops ${names.length} ${names.length === 1 ? "stash" : "stashes"}`;
  return {
    losses: lossOf({ names, isPartial: false }, claim),
    recovery: stashes.map((stash) => `stash apply ${idOf(stash)}`),
  };
}

function lostByUpdate(site: Site, remote: string | undefined, { source, destination }: RefUpdate): Stake {
  const current = currentBranch(site.probe, site.repository);
  const branch = (destination === "HEAD" ? current : destination.replace(/^refs\/heads\//, "")) ?? "branch";
  const tracking = `${remote}/${branch}`;
  const kept = source ? [`^${source}`] : ["--not", `--exclude=${tracking}`, `--exclude=${remote}/HEAD`, "--remotes"];
  const { losses, newest } = remote
    ? dropped(site, `from ${tracking}`, [`refs/remotes/${tracking}`, ...kept])
    : dropped(site, `from the remote ${branch}`, ["@{push}", ...kept]);
  return { losses, recovery: newest ? [`branch ${quote(`${branch}-rescued`)} ${newest}`] : [] };
}

/** As of the last fetch: the remote is never asked. */
export function lostOnRemote(site: Site, { remote, updates, isDefault }: Pushed): Stake {
  const { probe, cwd, repository, invocation } = site;
  if (refsBefore(repository, invocation, site).head !== "HEAD") return NOTHING;
  const name = remote ?? "origin";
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
