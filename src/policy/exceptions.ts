import type { Analysis } from "../engine/analysis.ts";
import type { Finding } from "../engine/finding.ts";
import type { Invocation } from "../shell/invocation.ts";
import { remembered } from "../shell/names.ts";
import { LEADING, parseOptions } from "../shell/options.ts";
import { expandHome, resolvePath } from "../shell/paths.ts";
import type { Word } from "../shell/word.ts";
import { GIT_OPTIONS } from "../shell/wrappers/git.ts";
import { wordsOf } from "./commands.ts";
import { linkFollower } from "./paths.ts";
import type { Exception } from "./schema.ts";
import { isUnder, matchesName } from "./wildcard.ts";

/** Is `id` this rule, or its family? */
export const namesRule = (id: string, rule: string): boolean => `${rule}.`.startsWith(`${id}.`);

/** A wildcard never stands for something unknown, or for a way up out of a folder. */
const matchesWord = (pattern: string, { kind, text, source }: Word) =>
  pattern === source || (kind !== "unknown" && !text.split("/").includes("..") && matchesName(pattern, text));

/** The invocation, or a wrapper that starts it, is word for word the command. */
function isCommand(command: string, invocation: Invocation | undefined): boolean {
  const patterns = wordsOf(command);
  for (let at = invocation; at?.name; at = at.parent) {
    const isAsLong = at.args.length + 1 === patterns.length;
    if (isAsLong && [at.name, ...at.args].every((word, index) => matchesWord(patterns[index] ?? "", word))) return true;
  }
  return false;
}

/** Every folder that it may work in: also where a failed `cd` would leave it, and where git is pointed. */
function foldersOf({ program, args, cwd, cwdIfCdFails }: Invocation): (string | undefined)[] {
  const { flags } = parseOptions(program === "git" ? args : [], GIT_OPTIONS, LEADING);
  const pointed = ["C", "work-tree", "git-dir"].flatMap((name) => flags.values(name));
  const follow = (start: string | undefined) => pointed.reduce((at, { marked }) => resolvePath(marked, at), start);
  return [follow(cwd), follow(cwdIfCdFails ?? cwd)];
}

/** Tells whether an exception covers one of a line's findings. */
export function excuser({ line, home, cwd: typedIn }: Analysis) {
  const follow = remembered(linkFollower());
  return ({ rule, command, path, cwd }: Exception, { rule: broken, invocation, effect }: Finding): boolean => {
    const isIn = (folder: string, actual: string | undefined) =>
      actual !== undefined &&
      (invocation?.machine ?? "local") === "local" &&
      isUnder(follow(expandHome(folder, home)), follow(actual));
    const target = effect && "target" in effect && effect.target.word.kind !== "unknown" ? effect.target : undefined;
    return (
      (!rule || namesRule(rule, broken)) &&
      (!command || command === line.trim() || isCommand(command, invocation)) &&
      (!path || isIn(path, target?.path)) &&
      (!cwd || (invocation ? foldersOf(invocation) : [typedIn]).every((folder) => isIn(cwd, folder)))
    );
  };
}
