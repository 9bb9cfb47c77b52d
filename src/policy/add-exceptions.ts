import { readFileSync } from "node:fs";
import { stringify } from "smol-toml";
import { statIfPresent } from "../base/os/files.ts";
import type { Places } from "../base/os/places.ts";
import { writeUsersFile } from "../base/os/write-users-file.ts";
import { loadPolicy, userPolicyPath } from "./load.ts";
import { describeProblem } from "./problem.ts";
import { readPolicyText } from "./read.ts";
import type { Exception } from "./schema/settings.ts";

const NEW_FILE = "# secondlook's policy. Check it with: secondlook policy check\nversion = 1\n";

const isSame = (a: Exception, b: Exception) =>
  (["rule", "command", "runs", "target", "path", "cwd", "exact"] as const).every((key) => a[key] === b[key]);

/** Appends to the user's policy, and leaves every byte that it had. Returns its path. Throws, with a cause for people. */
export async function addExceptions(places: Places, exceptions: readonly Exception[]): Promise<string> {
  const path = userPolicyPath(places);
  if (!path) throw new Error("HOME is not set, so there is no user's policy.");
  const { locked, layers, problems } = await loadPolicy(places, "");
  if (locked) throw new Error("the system's policy is locked, so there are no exceptions.");
  // The exceptions in a file with a mistake are ignored.
  const mistake = problems.find(({ file }) => file === path);
  if (mistake) throw new Error(`mend the policy first. ${describeProblem(mistake)}`);

  const present = layers.find(({ scope }) => scope === "user")?.exception ?? [];
  const added = exceptions.filter((exception) => !present.some((other) => isSame(exception, other)));
  if (added.length === 0) return path;

  const before = statIfPresent(path) ? readFileSync(path) : Buffer.from(NEW_FILE);
  const tables = `${before.at(-1) === 0x0a ? "" : "\n"}\n${stringify({ exception: added }).trim()}\n`;
  const after = Buffer.concat([
    before,
    Buffer.from(before.includes("\r\n") ? tables.replaceAll("\n", "\r\n") : tables),
  ]);
  const reading = await readPolicyText({ scope: "user", path }, new TextDecoder().decode(after));
  if (reading.problems.length > 0 || reading.settings.exception?.length !== present.length + added.length) {
    throw new Error(`a table cannot be added to ${path} as it is written. Add this by hand:\n${tables.trim()}`);
  }
  writeUsersFile(path, after);
  return path;
}
