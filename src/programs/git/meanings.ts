import type { Call } from "../../syntax/command.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import { type Launch, withArguments } from "../../syntax/shell/launch.ts";
import { textsOf } from "../../syntax/shell/word.ts";
import { folderOf, seenByGit } from "./commands.ts";
import { type ConfigEntries, foldersAround, readSettings } from "./config.ts";

// An alias or a setting can make a command mean another. That other command is judged as if git started it.

/** What the line has set with `git config` is kept among its aliases, under this. */
const SET_ON_LINE = "git ";

const asKey = (key: string) => key.replace(/^[^.]*|[^.]*$/g, (part) => part.toLowerCase());

export function noteSetting({ operands }: Call, { aliases }: Knowledge): Launch[] {
  const [key, value] = operands.slice(-2);
  if (key && value) aliases.set(SET_ON_LINE + asKey(key.text), value.marked);
  return [];
}

/** All that git would go by, as far as it can be seen. */
export function configOf({ invocation, flags }: Call, known: Knowledge) {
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

export type GitConfig = ReturnType<typeof configOf>;

export const isOn = (value = "") => ["true", "yes", "on", "1"].includes(value.toLowerCase());

/** What an alias makes of a call of git, whose first operand is the alias. */
export function startedByAlias(call: Call, known: Knowledge): Launch[] {
  const { invocation, operands } = call;
  const [name, ...rest] = operands;
  if (name?.kind !== "literal") return [];
  const globals = invocation.args.slice(0, -operands.length);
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
