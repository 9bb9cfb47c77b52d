import type { Pushed, RefUpdate } from "../../model/work.ts";
import type { Call } from "../../syntax/command.ts";
import { textsOf } from "../../syntax/shell/word.ts";

function updateOf(refspec: string, { flags }: Call): RefUpdate {
  const [source = "", destination = source] = refspec
    .replace(/^\+/, "")
    .replace(/^@(?=:|$)/, "HEAD")
    .split(":");
  const isForced = flags.has("force") || refspec.startsWith("+");
  return { source: flags.has("delete") ? "" : source, destination, isForced };
}

/** What a push sends where. Undefined if it sends nothing, or the line does not show what. */
export function pushOf(call: Call): Pushed | undefined {
  const { flags, operands } = call;
  if (flags.has("dry-run") || operands.some(({ kind }) => kind !== "literal")) return undefined;
  const [remote, ...refspecs] = textsOf(operands);
  if (flags.has("mirror", "all")) return { of: "remote", remote, updates: flags.has("mirror") ? "mirror" : "branches" };
  const implied = flags.has("tags") ? [] : ["HEAD"];
  return {
    of: "remote",
    remote,
    updates: (refspecs.length > 0 ? refspecs : implied).map((each) => updateOf(each, call)),
    isDefault: refspecs.length === 0,
  };
}

/** The local branches that a fetch forces or prunes. The copy of a pull request is there to be overwritten. */
export function overwrittenBranches({ flags, operands }: Call): string[] {
  if (flags.has("dry-run")) return [];
  const [forces, prunes] = [flags.has("force"), flags.has("prune")];
  return operands.slice(1).flatMap(({ text }) => {
    const [source = "", destination = ""] = text.split(":");
    const branch = /^(?:refs\/heads\/|refs\/(?=\*)|(?!refs\/|remotes\/|tags\/|origin\/))(.+)/.exec(destination)?.[1];
    const isForced = forces || source.startsWith("+") || (prunes && source.includes("*"));
    return branch && isForced && !/(?:pull|merge-requests|changes)\//.test(source) ? branch : [];
  });
}
