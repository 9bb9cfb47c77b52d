import { isUnder, matchesPattern } from "../../base/glob.ts";
import { nameFromBytes } from "../../base/os/file-names.ts";
import { from, namesOf, normalise } from "../../base/paths.ts";
import type { Unpack } from "../../model/effect.ts";
import { expand, resolveEntry } from "../expand.ts";
import type { Probe } from "../probe.ts";
import { type Affected, guessed, NONE } from "./affected.ts";
import { hasContent, isNewer } from "./compare.ts";
import { isLeftOut } from "./landings.ts";
import { entriesIn } from "./walk.ts";

// To list a compressed tar file is to decompress all of it.
const MOST_TAR_BYTES = 30e6;

/** With no locale, tar writes the bytes of other alphabets as `\303\251`. */
const unescaped = (name: string) =>
  name.replace(/(?:\\[0-3][0-7]{2})+/g, (run) =>
    nameFromBytes(Uint8Array.from(run.split("\\").slice(1), (octal) => Number.parseInt(octal, 8))),
  );

function membersOf(probe: Probe, archive: string, format: Unpack["format"]): string[] | undefined {
  const stats = format === "other" ? undefined : probe.stat(archive);
  if (!stats?.isFile() || (format === "tar" && stats.size > MOST_TAR_BYTES && !archive.endsWith(".tar")))
    return undefined;
  const listing = format === "tar" ? probe.output("tar", ["-tf", archive]) : probe.output("unzip", ["-Z1", archive]);
  return listing?.split("\n").map((name) => normalise(unescaped(name)));
}

/** The files that an archive's members replace. If it cannot be listed, any file in the folder may be one. */
export function affectedByArchive(probe: Probe, { source, target, format, choice }: Unpack): Affected {
  const { only = [], stripped = 0, isVague } = choice;
  const realPaths = (word: typeof source) =>
    (word ? expand(probe, word, target.cwd ?? "/") : []).flatMap((path) => probe.realPath(path) ?? []);
  const [[folder], archives] = [realPaths(target.word), realPaths(source)];
  if (!folder) return guessed([]);
  if (choice.keepsOld || entriesIn(probe, folder).length === 0) return NONE;
  const lists = archives.map((archive) => membersOf(probe, archive, format));
  if (isVague || Number.isNaN(stripped) || lists.length === 0 || lists.includes(undefined)) return guessed([folder]);

  const isNamed = (member: string) =>
    only.length === 0 ||
    only.some((each) => isUnder(normalise(each), member, matchesPattern) || matchesPattern(each, member));
  const members = lists.flatMap((list) => list ?? []).filter((member) => isNamed(member) && !isLeftOut(choice, member));
  const paths = members
    .flatMap((member) => resolveEntry(probe, from(folder, namesOf(member).slice(stripped).join("/"))) ?? [])
    .filter((path) => hasContent(probe, path));
  const isUpdate = paths.every((path) => archives.every((archive) => isNewer(probe, archive, path)));
  return { paths: [...new Set(paths)], certainty: "exact", isWholesale: true, isUpdate };
}
