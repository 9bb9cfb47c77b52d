import { isUnder, matchesName } from "../base/glob.ts";
import { remembered } from "../base/memory.ts";
import { linkFollower } from "../base/os/links.ts";
import { expandHome, resolvePath } from "../base/paths.ts";
import type { Analysis } from "../model/analysis.ts";
import type { Finding } from "../model/finding.ts";
import { redirectionsOf, seenByGit } from "../programs/git/commands.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Word } from "../syntax/shell/word.ts";
import { wordsOf } from "./commands.ts";
import type { Exception } from "./schema/settings.ts";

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
function foldersOf(invocation: Invocation): (string | undefined)[] {
  const { program, cwd, cwdIfCdFails } = invocation;
  const pointed =
    program === "git" ? [seenByGit(invocation), ...redirectionsOf(invocation).map(({ marked }) => marked)] : [];
  const follow = (start: string | undefined) => pointed.reduce((at, path) => resolvePath(path, at), start);
  return [follow(cwd), follow(cwdIfCdFails ?? cwd)];
}

/** Tells whether an exception covers one of a line's findings. */
export function excuser({ line, home, cwd: typedIn, runs }: Analysis) {
  const follow = remembered(linkFollower());
  const isTypedIn = (folder: string) =>
    typedIn !== "" && runs !== "elsewhere" && follow(expandHome(folder, home)) === follow(typedIn);
  return (
    { rule, command, path, cwd, exact }: Exception,
    { rule: broken, verdict, invocation, effect }: Finding,
  ): boolean => {
    const isIn = (folder: string, actual: string | undefined) =>
      actual !== undefined &&
      (invocation?.machine ?? "local") === "local" &&
      isUnder(follow(expandHome(folder, home)), follow(actual));
    const target = effect && "target" in effect && effect.target.word.kind !== "unknown" ? effect.target : undefined;
    if ((rule && !namesRule(rule, broken)) || (path && !isIn(path, target?.path))) return false;
    if (exact) return verdict !== "block" && command === line.trim() && (!cwd || isTypedIn(cwd));
    return (
      (!command || command === line.trim() || isCommand(command, invocation)) &&
      (!cwd || (invocation ? foldersOf(invocation) : [typedIn]).every((folder) => isIn(cwd, folder)))
    );
  };
}
