import type { Finding } from "../../model/finding.ts";
import { gitCommands } from "../../programs/git/commands.ts";
import { overwrittenBranches } from "../../programs/git/history.ts";
import type { Call, Command } from "../../syntax/command.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";
import { followsBranchMove, followsMerge, followsNewRef, followsPush } from "../earlier.ts";
import type { Inquiry } from "../inquiry.ts";
import { describe, type Loss } from "../loss.ts";
import { inTime } from "../probe.ts";
import { FACT_RULES, findingFor } from "../rules.ts";
import { dropped, isPlain } from "./lost-commits.ts";
import { currentBranch, mayHaveRef } from "./repository.ts";
import { type Site, siteFor } from "./site.ts";

interface Move {
  readonly branch: string;
  /** Where it is put. Undefined for a commit that is yet to be fetched. */
  readonly place?: string;
}

const move = (branch: Word | undefined, place = literal("HEAD")): Move[] =>
  branch && isPlain(branch) && isPlain(place) ? [{ branch: branch.text, place: place.text }] : [];

function byBranch({ flags, operands }: Call): Move[] {
  if (!flags.has("M", "C", "force") || flags.has("delete", "D")) return [];
  const [branch, place] = flags.has("M", "C", "move", "copy") ? operands.toReversed() : operands;
  return move(branch, place);
}

function byUpdateRef({ flags, operands: [ref, place] }: Call): Move[] {
  const name = ref?.kind === "literal" && /^refs\/heads\/(.+)/.exec(ref.text)?.[1];
  return name && place && !flags.has("d") ? move(literal(name), place) : [];
}

const { git, branch, checkout, switch: gitSwitch, fetch } = gitCommands();
const MOVERS: [Command, (call: Call) => Move[]][] = [
  [branch, byBranch],
  [checkout, ({ flags, operands }) => move(flags.value("B"), operands[0])],
  [gitSwitch, ({ flags, operands }) => move(flags.value("C"), operands[0])],
  [git.sub("worktree add", "b= B= reason="), ({ flags, operands }) => move(flags.value("B"), operands[1])],
  [git.sub("update-ref", "d m="), byUpdateRef],
  [fetch, (call) => overwrittenBranches(call).flatMap((branch) => (branch.includes("*") ? [] : { branch }))],
];

/** The commits that no branch, tag or remote has any more once a branch is put somewhere else. */
function orphanedBy(site: Site, { branch, place }: Move): Loss[] {
  const { probe, repository, earlier } = site;
  const ref = `refs/heads/${branch}`;
  const staysPut = place === "HEAD" && branch === currentBranch(probe, repository);
  if (staysPut || !mayHaveRef(probe, repository, ref)) return [];
  const mayBeKept = followsPush(earlier) || followsMerge(earlier) || followsNewRef(earlier);
  const isPlaceUnknown = /^(?:HEAD|@)/.test(place ?? "") && followsBranchMove(earlier);
  if (mayBeKept || isPlaceUnknown) return [];
  const kept = [...(place ? [place] : []), `--exclude=${branch}`, "--branches", "--remotes", "--tags"];
  return dropped(site, `that only ${branch} has`, [ref, "--not", ...kept]);
}

/** `git branch -f`, `checkout -B` and their kin are everyday lines, unless the branch has commits of its own. */
export function findOrphans(invocation: Invocation, inquiry: Inquiry): Finding[] {
  return MOVERS.flatMap(([command, movesOf]) => {
    const site = siteFor(command, invocation, inquiry);
    const losses = site ? inTime(site.probe, movesOf(site.call), (each) => orphanedBy(site, each)) : [];
    return losses.map((loss) => findingFor(FACT_RULES.orphanedCommits, { ...describe(loss), invocation }));
  });
}
