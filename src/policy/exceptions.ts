import { isUnder, matchesName } from "../base/glob.ts";
import { remembered } from "../base/memory.ts";
import { linkFollower } from "../base/os/links.ts";
import { expandHome, resolvePath } from "../base/paths.ts";
import type { FactFinding } from "../facts/rules.ts";
import { type Analysis, scriptOf } from "../model/analysis.ts";
import type { Finding } from "../model/finding.ts";
import { redirectionsOf, seenByGit } from "../programs/git/commands.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Word } from "../syntax/shell/word.ts";
import { wordsOf } from "./commands.ts";
import type { Exception } from "./schema/settings.ts";
import { whatRuns } from "./what-runs.ts";

/** Is `id` this rule, or its family? */
export const namesRule = (id: string, rule: string): boolean => `${rule}.`.startsWith(`${id}.`);

/** A wildcard never stands for something unknown, or for a way up out of a folder. */
const matchesWord = (pattern: string, { kind, text, source }: Word) =>
  pattern === source || (kind !== "unknown" && !text.split("/").includes("..") && matchesName(pattern, text));

/** The invocation, or a wrapper that starts it in the same line or script, is word for word the command. */
function isCommand(command: string, invocation: Invocation | undefined): boolean {
  const patterns = wordsOf(command);
  for (let at = invocation; at?.name && at.script?.depth === invocation?.script?.depth; at = at.parent) {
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

/** Stands for a text that a policy must not hold. See guard/state/fingerprint.ts. */
export type Fingerprint = (text: string) => string;

/** How `runs` ends if it cannot hold the whole command. */
export const tagFor = (text: string, fingerprint: Fingerprint): string => ` #${fingerprint(text).slice(0, 16)}`;

/** Tells whether an exception covers one of a line's findings. */
export function excuser(analysis: Analysis, fingerprint?: Fingerprint) {
  const { line, home, cwd: typedIn } = analysis;
  const follow = remembered(linkFollower());
  const isTypedIn = (folder: string) =>
    typedIn !== "" && analysis.runs !== "elsewhere" && follow(expandHome(folder, home)) === follow(typedIn);

  /** A script can be edited, so a line alone excuses nothing that stands in one. */
  function isLine({ command, runs }: Exception, finding: Finding): boolean {
    if (command && command !== line.trim()) return false;
    if (!runs) return !command || !scriptOf(finding);
    const actual = whatRuns(finding, analysis);
    return runs === actual || (fingerprint !== undefined && runs.endsWith(tagFor(actual, fingerprint)));
  }

  return (exception: Exception, finding: FactFinding): boolean => {
    const { rule, command, runs, target, path, cwd, exact } = exception;
    const { invocation, effect } = finding;
    const rules = runs && finding.cause ? [finding.rule, finding.cause] : [finding.rule];
    const isIn = (folder: string, actual: string | undefined) =>
      actual !== undefined &&
      (invocation?.machine ?? "local") === "local" &&
      isUnder(follow(expandHome(folder, home)), follow(actual));
    const file = effect && "target" in effect && effect.target.word.kind !== "unknown" ? effect.target : undefined;
    if ((rule && !rules.some((each) => namesRule(rule, each))) || (path && !isIn(path, file?.path))) return false;
    if ((target || (exact && runs)) && target !== finding.target?.name) return false;
    if (exact)
      return finding.verdict !== "block" && !!command && isLine(exception, finding) && (!cwd || isTypedIn(cwd));
    return (
      (isLine(exception, finding) || (!!command && !runs && !effect?.script && isCommand(command, invocation))) &&
      (!cwd || (invocation ? foldersOf(invocation) : [typedIn]).every((folder) => isIn(cwd, folder)))
    );
  };
}
