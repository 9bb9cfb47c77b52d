import type { Finding } from "../../engine/finding.ts";
import { gitCommands } from "../../rules/git/commands.ts";
import type { Call, Command } from "../../shell/command.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { literal, type Word } from "../../shell/word.ts";
import type { Inquiry } from "../add-facts.ts";
import { followsBranchMove, followsMerge, followsNewRef, followsPush } from "../earlier.ts";
import { describe } from "../loss.ts";
import { FACT_RULES, findingFor } from "../rules.ts";
import { dropped, isPlain } from "./lost-commits.ts";
import { currentBranch, mayHaveRef } from "./repository.ts";
import { type Site, siteFor } from "./site.ts";

/** A branch, and where it is put. Without a place, that is HEAD. */
type Move = readonly (Word | undefined)[];

function byBranch({ flags, operands }: Call): Move {
  const isForced = flags.has("M", "C", "force") && !flags.has("delete", "D");
  if (!isForced) return [];
  return flags.has("M", "C", "move", "copy") ? operands.toReversed() : operands;
}

function byUpdateRef({ flags, operands: [ref, place] }: Call): Move {
  const name = ref?.kind === "literal" && /^refs\/heads\/(.+)/.exec(ref.text)?.[1];
  return name && place && !flags.has("d") ? [literal(name), place] : [];
}

const { git, branch, checkout, switch: gitSwitch } = gitCommands();
const MOVERS: [Command, (call: Call) => Move][] = [
  [branch, byBranch],
  [checkout, ({ flags, operands }) => [flags.value("B"), operands[0]]],
  [gitSwitch, ({ flags, operands }) => [flags.value("C"), operands[0]]],
  [git.sub("worktree add", "b= B= reason="), ({ flags, operands }) => [flags.value("B"), operands[1]]],
  [git.sub("update-ref", "d m="), byUpdateRef],
];

/** The commits that no branch, tag or remote has any more once a branch is put somewhere else. */
function orphanedBy(site: Site, [branch, place = literal("HEAD")]: Move) {
  const { probe, repository, analysis, call } = site;
  if (!branch || !isPlain(branch) || !isPlain(place)) return [];
  const ref = `refs/heads/${branch.text}`;
  const staysPut = place.text === "HEAD" && branch.text === currentBranch(probe, repository);
  const earlier = [
    followsPush,
    followsMerge,
    followsNewRef,
    ...(/^(?:HEAD|@)/.test(place.text) ? [followsBranchMove] : []),
  ];
  if (staysPut || !mayHaveRef(probe, repository, ref) || earlier.some((follows) => follows(call.invocation, analysis)))
    return [];
  const kept = [place.text, `--exclude=${branch.text}`, "--branches", "--remotes", "--tags"];
  return dropped(site, `that only ${branch.text} has`, [ref, "--not", ...kept]);
}

/** `git branch -f`, `checkout -B` and their kin are everyday lines, unless the branch has commits of its own. */
export function findOrphans(invocation: Invocation, inquiry: Inquiry): Finding[] {
  return MOVERS.flatMap(([command, moveOf]) => {
    const site = siteFor(command, invocation, inquiry);
    const losses = site ? orphanedBy(site, moveOf(site.call)) : [];
    return losses.map((loss) => findingFor(FACT_RULES.orphanedCommits, { ...describe(loss), invocation }));
  });
}
