import { lists } from "../../base/names.ts";
import { type Call, readCall } from "../../syntax/command.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import { type Launch, withArguments } from "../../syntax/shell/launch.ts";
import { literal, textsOf } from "../../syntax/shell/word.ts";
import { folderOf, seenByGit, subcommand } from "./commands.ts";
import { type ConfigEntries, foldersAround, readSettings } from "./config.ts";

// An alias or a setting can make a command mean another. That other command is judged as if git started it.

/** No alias can hide one of git's own subcommands, so these are run without reading any settings. */
const BUILT_IN = `add am apply bisect blame branch cat-file checkout cherry-pick clean clone commit config describe diff fetch
  for-each-ref gc grep help init log ls-files ls-remote ls-tree merge merge-base mv pull push rebase reflog remote reset
  restore rev-list rev-parse revert rm shortlog show show-ref stash status submodule switch tag version worktree`;

/** What the line has set with `git config` is kept among its aliases, under this. */
const SET_ON_LINE = "git ";

const asKey = (key: string) => key.replace(/^[^.]*|[^.]*$/g, (part) => part.toLowerCase());

export function noteSetting({ operands }: Call, { aliases }: Knowledge): void {
  const [key, value] = operands.slice(-2);
  if (key && value) aliases.set(SET_ON_LINE + asKey(key.text), value.marked);
}

/** All that git would go by, as far as it can be seen. */
function configOf({ invocation, flags }: Call, known: Knowledge) {
  const { aliases, disk } = known;
  const folder = folderOf(invocation);
  const local = invocation.machine === "local" ? disk : undefined;
  const folders = local && folder ? foldersAround(folder, local) : undefined;
  const settings: ConfigEntries = [
    ...(local ? readSettings(folders, known, local) : []),
    ...[...aliases].flatMap(([key, value]) =>
      key.startsWith(SET_ON_LINE) ? [[key.slice(SET_ON_LINE.length), value] as const] : [],
    ),
    ...flags.values("c").map(({ marked }) => {
      const [key = "", value = "true"] = marked.split(/=(.*)/s);
      return [asKey(key), value] as const;
    }),
  ];
  const all = (wanted: string) => settings.flatMap(([key, value]) => (key === wanted ? value : []));
  const branch = folders && /^ref: refs\/heads\/(.*)/.exec(local?.read(`${folders.gitFolder}/HEAD`) ?? "")?.[1];
  return { root: folders?.root, branch, all, last: (key: string) => all(key).at(-1) };
}

type Config = ReturnType<typeof configOf>;

const isOn = (value = "") => ["true", "yes", "on", "1"].includes(value.toLowerCase());

/** The arguments that say outright what the settings make of a subcommand, if that is more than it shows. */
type Rewording = (call: Call, config: Config) => readonly string[] | undefined;

const argumentsOf = ({ invocation: { args }, subcommand: [name] }: Call) =>
  args.slice(name ? args.indexOf(name) + 1 : 0).map(({ marked }) => marked);

const ofClean: Rewording = (call, { last }) =>
  call.flags.has("force") || isOn(last("clean.requireforce") ?? "true") ? undefined : ["--force", ...argumentsOf(call)];

const ofPush: Rewording = ({ flags, operands }, { last, all, branch }) => {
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

const ofFetch: Rewording = ({ flags, operands }, { last, all, branch }) => {
  if (flags.has("dry-run") || operands.length > 1) return undefined;
  const remote = operands[0]?.marked ?? last(`branch.${branch}.remote`) ?? "origin";
  const forced = all(`remote.${remote}.fetch`).filter((refspec) => /^\+.*:refs\/(?:heads\/|\*)/.test(refspec));
  return forced.length > 0 ? [remote, ...forced] : undefined;
};

const MEANINGS: Record<string, Rewording> = { clean: ofClean, push: ofPush, fetch: ofFetch, pull: ofFetch };

/** `call` is git's own, whose first operand is the subcommand. */
export function meantBy(call: Call, known: Knowledge): Launch[] {
  const { invocation, operands } = call;
  const [name, ...rest] = operands;
  if (name?.kind !== "literal") return [];
  const globals = invocation.args.slice(0, -operands.length);

  if (Object.hasOwn(MEANINGS, name.text)) {
    const own = readCall(subcommand(name.text), invocation);
    const args = own && MEANINGS[name.text]?.(own, configOf(call, known));
    return args ? [{ words: [literal("git"), ...globals, name, ...args.map((each) => known.holes.word(each))] }] : [];
  }
  if (lists(BUILT_IN, name.text)) return [];
  const { last, root } = configOf(call, known);
  const alias = last(`alias.${name.text.toLowerCase()}`);
  if (!alias || alias.split(" ")[0] === name.text) return [];
  if (!alias.startsWith("!")) return [{ script: withArguments(`${withArguments("git", globals)} ${alias}`, rest) }];
  // A shell alias starts at the top of the working tree.
  return [{ cwd: known.holes.word(root ?? seenByGit(invocation)), script: withArguments(alias.slice(1), rest) }];
}

/** For a finding on a command that was not typed as such. */
export function sayWhatIsMeant({ invocation }: Call): string | undefined {
  const words = [invocation.program, ...textsOf(invocation.args)].join(" ");
  return invocation.parent?.program === "git" && !invocation.span ? `Here that runs: ${words}.` : undefined;
}
