import { statIfPresent } from "./files.ts";
import { followLinks } from "./links.ts";
import { writeAtomically } from "./write-atomically.ts";

/** Keeps the file's mode, since it may hold keys, and writes through a link, as into a repository of dotfiles. */
export function writeUsersFile(path: string, content: string | Uint8Array): void {
  const file = followLinks(path);
  writeAtomically(file, content, (statIfPresent(file)?.mode ?? 0o600) & 0o777);
}
