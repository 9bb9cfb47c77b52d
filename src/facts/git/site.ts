import { from } from "../../base/paths.ts";
import { folderOf, redirectionsOf } from "../../programs/git/commands.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { commandsBefore } from "../earlier.ts";
import { type Inquiry, isLocal } from "../inquiry.ts";
import { type Repository, repositoryAround } from "./repository.ts";

/** One command, and a repository that it works in. */
export interface Site extends Inquiry {
  readonly invocation: Invocation;
  /** The real folder that it runs in, after any `-C`. */
  readonly cwd: string;
  readonly repository: Repository;
}

const REDIRECTING_VARIABLES = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"];

const setsVariable = ({ assignments, program, args }: Invocation, name: string) =>
  assignments.has(name) || (program === "export" && args.some(({ text }) => text.split("=")[0] === name));

/** Git is told to use another repository than the one around its folder. */
function isRedirected(invocation: Invocation, { analysis }: Inquiry): boolean {
  const standing = commandsBefore(invocation, analysis).filter(({ name, program }) => !name || program === "export");
  return (
    redirectionsOf(invocation).length > 0 ||
    REDIRECTING_VARIABLES.some(
      (name) => analysis.variables?.[name] || [invocation, ...standing].some((each) => setsVariable(each, name)),
    )
  );
}

/** Whether a name is a path in the folder, or under the `--work-tree`, of a command that is pointed elsewhere. */
export function isInRedirectedTree(name: string, invocation: Invocation, inquiry: Inquiry): boolean {
  const folder = folderOf(invocation);
  if (!folder || !isRedirected(invocation, inquiry)) return false;
  const trees = [".", ...redirectionsOf(invocation).map(({ text }) => text)];
  return trees.some((tree) => inquiry.probe.stat(from(from(folder, tree), name)));
}

const runsInSubmodules = ({ parent }: Invocation): boolean =>
  parent !== undefined &&
  ((parent.program === "git" && parent.args.some(({ text }) => text === "foreach")) || runsInSubmodules(parent));

/** Where a git command works, if that is on this machine and the line shows it. */
export function siteOf(invocation: Invocation, inquiry: Inquiry): Site | undefined {
  if (!isLocal(invocation) || invocation.program !== "git" || inquiry.probe.isOutOfTime()) return undefined;
  const folder = folderOf(invocation);
  if (!folder || isRedirected(invocation, inquiry) || runsInSubmodules(invocation)) return undefined;
  const cwd = inquiry.probe.realPath(folder);
  const repository = cwd && repositoryAround(inquiry.probe, cwd);
  return repository ? { ...inquiry, invocation, cwd, repository } : undefined;
}
