import { isNamedIn } from "../../base/glob.ts";
import { startsWithHole } from "../../base/markers.ts";
import { basename } from "../../base/paths.ts";
import type { Word } from "./word.ts";

/** Homebrew puts a `g` in front of their names. */
const GNU_TOOLS = [
  ["rm", "mv", "cp", "ln", "dd", "find", "xargs"],
  ["shred", "chmod", "chown", "sed", "timeout", "truncate"],
];

/** On macOS, these find the same file as in small letters. */
const CAPITALS = ["RM", "GIT", "SUDO", "Rm", "Git", "Sudo"];

/** The name that a program is looked up by: without its folder, or what a platform adds. */
export function programName(name: Word | undefined): string {
  const file = basename(name?.marked ?? "");
  if (startsWithHole(file)) return "";
  const bare = basename(name?.text ?? "").replace(/^=(?=\w)|\.(?:exe|cmd)$/, "");
  if (bare.startsWith("g") && isNamedIn(GNU_TOOLS, bare.slice(1))) return bare.slice(1);
  return CAPITALS.includes(bare) ? bare.toLowerCase() : bare;
}
