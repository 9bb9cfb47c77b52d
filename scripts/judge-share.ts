// Counts the lines of each corpus that would never reach a model. No line is run, and no model is asked.
import { tmpdir } from "node:os";
import { readCorpus } from "../bench/lines.ts";
import { findPlaces } from "../src/base/os/places.ts";
import { promptFor } from "../src/judge/preview.ts";
import type { Caller } from "../src/model/caller.ts";

const env = { HOME: "/home/dev" };
// An agent's line is never withheld as a password, so the count does not depend on what is installed here.
const caller: Caller = { audience: "agent", host: "survey", places: findPlaces(env, tmpdir()), env, preview: true };

for (const file of process.argv.slice(2)) {
  const commands = readCorpus([file]);
  let sent = 0;
  for (const command of commands) if ((await promptFor({ command, cwd: "/home/dev/project" }, caller)).prompt) sent++;
  console.log(`${file}: ${Math.round(100 * (1 - sent / commands.length))}% of ${commands.length} lines need no model`);
}
