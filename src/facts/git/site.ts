import type { Call } from "../../shell/command.ts";
import type { Inquiry } from "../add-facts.ts";
import { from } from "../paths.ts";
import { type Repository, repositoryAround } from "./repository.ts";

/** One git command, in its repository. */
export interface Site extends Inquiry {
  readonly call: Call;
  /** The real folder that it runs in, after any `-C`. */
  readonly cwd: string;
  readonly repository: Repository;
}

export function siteOf(call: Call, inquiry: Inquiry): Site | undefined {
  const folders = call.globals.values("C");
  const isRedirected = /--git-dir|--work-tree|\bGIT_(?:DIR|WORK_TREE|INDEX_FILE)=/.test(inquiry.analysis.line);
  if (isRedirected || folders.some(({ kind }) => kind !== "literal")) return undefined;
  const spelled = folders.reduce((folder, { text }) => from(folder, text), call.invocation.cwd ?? "?");
  const cwd = spelled.startsWith("/") ? inquiry.probe.realPath(spelled) : undefined;
  const repository = cwd && repositoryAround(inquiry.probe, cwd);
  return repository ? { ...inquiry, call, cwd, repository } : undefined;
}
