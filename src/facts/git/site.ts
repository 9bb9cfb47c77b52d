import { from } from "../../base/paths.ts";
import { GIT_OPTIONS } from "../../programs/git/launches.ts";
import { type Call, type Command, readCall } from "../../syntax/command.ts";
import { LEADING, parseOptions } from "../../syntax/options.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { commandsBefore, type Earlier } from "../earlier.ts";
import type { Inquiry } from "../inquiry.ts";
import { isLocal } from "../inquiry.ts";
import type { Probe } from "../probe.ts";
import { type Repository, repositoryAround } from "./repository.ts";

/** One git command, in its repository. */
export interface Site extends Inquiry {
  readonly call: Call;
  /** The real folder that it runs in, after any `-C`. */
  readonly cwd: string;
  readonly repository: Repository;
  readonly earlier: Earlier;
}

const runsInSubmodules = ({ parent }: Invocation): boolean =>
  parent !== undefined &&
  ((parent.program === "git" && parent.args.some(({ text }) => text === "foreach")) || runsInSubmodules(parent));

/** The real folder that git runs in, after any `-C`, if the line shows it. */
function folderOf(probe: Probe, { args, cwd }: Invocation): string | undefined {
  const folders = parseOptions(args, GIT_OPTIONS, LEADING).flags.values("C");
  const spelled = folders.reduce((folder, { text }) => from(folder, text), cwd ?? "?");
  return spelled.startsWith("/") && folders.every(({ kind }) => kind === "literal")
    ? probe.realPath(spelled)
    : undefined;
}

/** The commands before one, but for git's in another repository: a stash or a push there saves nothing here. */
export const earlierIn = ({ root }: Repository, invocation: Invocation, { analysis, probe }: Inquiry): Earlier =>
  commandsBefore(invocation, analysis).filter((each) => {
    const folder = each.program === "git" && folderOf(probe, each);
    return !folder || repositoryAround(probe, folder)?.root === root;
  });

export function siteOf(call: Call, inquiry: Inquiry): Site | undefined {
  const isRedirected = /--git-dir|--work-tree|\bGIT_(?:DIR|WORK_TREE|INDEX_FILE)=/.test(inquiry.analysis.line);
  if (isRedirected || runsInSubmodules(call.invocation)) return undefined;
  const cwd = folderOf(inquiry.probe, call.invocation);
  const repository = cwd && repositoryAround(inquiry.probe, cwd);
  if (!repository) return undefined;
  return { ...inquiry, call, cwd, repository, earlier: earlierIn(repository, call.invocation, inquiry) };
}

/** The site of an invocation, if it is this git command and runs on this machine. */
export function siteFor(command: Command, invocation: Invocation | undefined, inquiry: Inquiry): Site | undefined {
  if (!isLocal(invocation) || invocation.program !== "git" || inquiry.probe.isOutOfTime()) return undefined;
  const call = readCall(command, invocation);
  return call && siteOf(call, inquiry);
}
