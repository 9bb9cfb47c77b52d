import { existsSync, lstatSync } from "node:fs";
import { errorCode } from "../base/os/files.ts";
import type { Places } from "../base/os/places.ts";
import { findHookFile } from "./hook-files.ts";
import { DEFAULT_POLICY, type Policy, type PolicyFile } from "./policy.ts";

const PROJECT_FILE = ".secondlook.toml";
const LONGEST_PATH = 4096;
const MOST_PROJECT_FILES = 8;

export const systemPolicyPath = (places: Places): string => `${places.systemRoot}/etc/secondlook/policy.toml`;

export const userPolicyPath = ({ configHome }: Places): string | undefined =>
  configHome && `${configHome}/secondlook/policy.toml`;

/** A dangling link, or a file behind a closed folder, counts as present: it is reported, and cannot unlock unseen. */
function mayExist(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    return errorCode(error) !== "ENOTDIR";
  }
}

/** Every one from the root down, so that a file in a subfolder cannot hide the project's own. */
function projectPaths(cwd: string): string[] {
  if (!cwd.startsWith("/") || cwd.length > LONGEST_PATH) return [];
  const names = cwd.split("/").filter(Boolean);
  return names.map((_, index) => `/${names.slice(0, index + 1).join("/")}/${PROJECT_FILE}`).filter(existsSync);
}

/** The files that are present, in the order they apply. */
function findPolicyFiles(places: Places, cwd: string): PolicyFile[] {
  const [system, user] = [systemPolicyPath(places), userPolicyPath(places)];
  const files: PolicyFile[] = [];
  if (mayExist(system)) files.push({ scope: "system", path: system });
  if (user && mayExist(user)) files.push({ scope: "user", path: user });
  for (const path of projectPaths(cwd).slice(0, MOST_PROJECT_FILES)) files.push({ scope: "project", path });
  return files;
}

/** Never throws: what cannot be used is left out, and named in `problems`. */
export async function loadPolicy(places: Places, cwd: string): Promise<Policy> {
  let policy = DEFAULT_POLICY;
  for (const file of findPolicyFiles(places, cwd)) {
    const { addFile } = await import("./merge.ts");
    policy = await addFile(policy, file, places.home);
  }
  const patternFile = findHookFile("example-hook-rules.conf", places);
  return patternFile ? (await import("./patterns/pattern-file.ts")).addPatternFile(policy, patternFile) : policy;
}
