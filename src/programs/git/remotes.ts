import { basename } from "../../base/paths.ts";
import type { Collector } from "../../model/collector.ts";
import { rule } from "../../model/rule.ts";
import { replaceFlag, rewritten, withFlag } from "../../model/suggest.ts";
import type { Work } from "../../model/work.ts";
import type { Call } from "../../syntax/command.ts";
import { literal } from "../../syntax/shell/word.ts";
import { works } from "../everyday.ts";
import { hasOperand } from "../operands.ts";
import { seenByGit } from "./commands.ts";
import { isOn } from "./meanings.ts";
import { overwrittenBranches, pushOf } from "./refspecs.ts";
import type { GitSubcommand } from "./subcommand.ts";

const forcedRefspecs = ({ operands }: Call) => operands.filter(({ text }) => /^\+./.test(text));

const really = (test: (call: Call) => boolean) => (call: Call) => !call.flags.has("dry-run") && test(call);

const dryRun = (call: Call) => withFlag(call, "--dry-run");

function withLease(call: Call): string | undefined {
  if (call.flags.has("force")) return replaceFlag(call, "force", "--force-with-lease");
  const forced = forcedRefspecs(call);
  // The option would force the other refspecs too.
  if (forced.length === 0 || forced.length < call.operands.length - 1) return undefined;
  return rewritten(call.invocation, (word) => {
    if (word === call.subcommand[0]) return "push --force-with-lease";
    return forced.includes(word) ? word.source.replace("+", "") : undefined;
  });
}

function byPush(call: Call): Work[] {
  const push = pushOf(call);
  const forcesTags = call.flags.has("tags") && call.flags.has("force");
  if (!push || forcesTags || call.flags.has("prune")) return [];
  if (typeof push.updates === "string") return call.flags.has("force", "mirror") ? [push] : [];
  const updates = push.updates.filter(({ source, destination, isForced }) => destination && (isForced || !source));
  return updates.length > 0 ? [{ ...push, updates }] : [];
}

const byFetch = (call: Call): Work[] =>
  overwrittenBranches(call).flatMap((name) => (name.includes("*") ? [] : { of: "branches", names: [literal(name)] }));

const ofPush: GitSubcommand["means"] = ({ flags, operands }, { last, all, branch }) => {
  if (flags.has("dry-run", "mirror", "force", "delete", "all")) return undefined;
  const usual = last(`branch.${branch}.pushremote`) ?? last("remote.pushdefault") ?? last(`branch.${branch}.remote`);
  const [remote = usual ?? "origin", ...names] = operands.map(({ marked }) => marked);
  // Git refuses to mirror where the line names what to push.
  const namesNothing = names.length === 0 && !flags.has("tags");
  if (isOn(last(`remote.${remote}.mirror`))) return namesNothing ? ["--mirror", remote] : undefined;
  const forced = all(`remote.${remote}.push`).filter((refspec) => /^(?:\+|:.)/.test(refspec));
  const covers = (refspec: string, name: string) =>
    [name, `refs/heads/${name}`, "refs/heads/*", "refs/*"].includes(refspec.slice(1).split(":")[0] ?? "");
  const named = names.filter((name) => !/^\+|:/.test(name) && forced.some((refspec) => covers(refspec, name)));
  const refspecs = namesNothing ? forced : named.map((name) => `+${name}`);
  return refspecs.length > 0 ? [remote, ...refspecs] : undefined;
};

const ofFetch: GitSubcommand["means"] = ({ flags, operands }, { last, all, branch }) => {
  if (flags.has("dry-run") || operands.length > 1) return undefined;
  const remote = operands[0]?.marked ?? last(`branch.${branch}.remote`) ?? "origin";
  const forced = all(`remote.${remote}.fetch`).filter((refspec) => /^\+.*:refs\/(?:heads\/|\*)/.test(refspec));
  return forced.length > 0 ? [remote, ...forced] : undefined;
};

/** The folder that a clone makes, in marked form. */
export const clonedInto = ({ invocation, operands: [url, folder] }: Call): string =>
  seenByGit(invocation, folder?.marked ?? basename(url?.marked ?? "").replace(/\.git$/, ""));

/** What was cloned a moment ago is no loss, and neither is the history of a template. */
function clone(call: Call, does: Collector): void {
  const word = does.around.holes.word(clonedInto(call));
  const { path, zone } = does.target(word);
  does.make(word, true);
  if (path && zone === "in-tree") does.around.cloned.add(`${path}/.git`);
}

const PUSH = {
  options: `f|force force-with-lease=? force-if-includes follow-tags n|dry-run d|delete mirror prune porcelain progress
    all|branches o|push-option= repo= receive-pack|exec= u|set-upstream tags -v atomic`,
  rules: () => [
    rule({
      id: "git.push-force",
      about: "discard",
      when: really((call) => call.flags.has("force") || forcedRefspecs(call).length > 0),
      verdict: "ask",
      reason: "Overwrites the remote branch's history.",
      advice: "--force-with-lease stops if someone else has pushed.",
      suggest: withLease,
      suggestsSameJob: true,
      matches: ["git push --force origin topic", "git push -uf origin release", "git push origin +main"],
      ignores: ["git push --force-with-lease", "git push -fn", "git push -u origin login-form", "git push -o -f"],
    }),
    rule({
      id: "git.push-delete",
      about: "discard",
      when: really((call) => call.flags.has("delete") || hasOperand(call, /^\+?:./)),
      verdict: "ask",
      reason: "Deletes a branch or tag on the remote.",
      suggest: dryRun,
      matches: ["git push origin --delete topic", "git push origin :refs/tags/v1", "git push -d origin topic"],
      ignores: ["git push origin HEAD:topic", "git push origin :"],
    }),
    rule({
      id: "git.push-mirror",
      about: "discard",
      when: really((call) => call.flags.has("mirror", "prune")),
      verdict: "ask",
      reason: "Deletes remote branches that you do not have locally.",
      advice: "A dry run lists them.",
      suggest: dryRun,
      matches: ["git push --mirror origin", "git push --prune origin 'refs/heads/*'"],
      ignores: ["git push --all", "git fetch --prune", "git clone --mirror https://example.com/a.git"],
    }),
  ],
};

const FETCH = {
  options: "f|force p|prune dry-run depth= j|jobs= o|server-option= s|strategy= X|strategy-option=",
  discards: byFetch,
  means: ofFetch,
  rules: () => [
    rule({
      id: "git.fetch-force",
      // For one branch, a look-up tells whether it has commits of its own.
      when: (call) => overwrittenBranches(call).some((name) => name.includes("*")),
      verdict: "ask",
      reason: "Overwrites local branches, with their unpushed commits.",
      advice: "Without force, git stops if commits would be lost.",
      matches: [
        "git fetch origin '+refs/heads/*:refs/heads/*'",
        "git fetch --prune origin 'refs/heads/*:refs/heads/*'",
      ],
      ignores: [
        "git fetch origin +main:main",
        "git fetch -f git@example.com:a/b.git main",
        "git fetch origin +pull/12/head:pr-12",
        "git fetch origin +main:refs/remotes/origin/main",
      ],
    }),
  ],
};

export const REMOTES: GitSubcommand[] = [
  { names: "push", ...PUSH, discards: byPush, means: ofPush },
  { names: "send-pack", ...PUSH },
  { names: "fetch", ...FETCH, everyday: [works("* fetch", "all p|prune t|tags q|quiet")] },
  {
    names: "pull",
    ...FETCH,
    movesTree: true,
    everyday: [works("* pull", "all p|prune t|tags r|rebase ff-only q|quiet")],
  },
  { names: "clone", options: "depth= b|branch= o|origin= c|config= filter=", effects: clone },
];
