import { existsSync } from "node:fs";
import { currentFolder } from "../base/os/files.ts";
import type { Places } from "../base/os/places.ts";
import { writeAtomically } from "../base/os/write-atomically.ts";
import { checkPolicy } from "../policy/check.ts";
import { describePolicy } from "../policy/describe.ts";
import { loadPolicy, systemPolicyPath, userPolicyPath } from "../policy/load.ts";
import { describeProblem } from "../policy/problem.ts";
import { jsonSchema } from "../policy/schema/settings.ts";
import { TEMPLATE } from "../policy/template.ts";
import { printResult } from "../setup/report.ts";

export async function check(places: Places): Promise<void> {
  const { policy, problems, examples } = await checkPolicy(places, currentFolder());
  for (const { path } of policy.layers) if (!problems.some(({ file }) => file === path)) printResult("pass", path);
  for (const problem of problems) printResult("fail", describeProblem(problem));
  if (problems.length > 0) process.exitCode = 1;
  else if (policy.layers.length === 0) console.log("No policy file applies here. `secondlook policy init` writes one.");
  else console.log(`No mistakes. Examples run: ${examples}.`);
}

export async function show(places: Places): Promise<void> {
  console.log(describePolicy(await loadPolicy(places, currentFolder())));
}

export function init(places: Places, system: boolean): void {
  const path = (system ? systemPolicyPath : userPolicyPath)(places);
  if (!path) throw new Error("HOME is not set, so there is no user folder.");
  if (existsSync(path)) throw new Error(`${path} already exists.`);
  // Every user must be able to read the system's policy.
  if (system) process.umask(0o022);
  writeAtomically(path, TEMPLATE);
  console.log(`Wrote ${path}`);
}

export function printSchema(): void {
  console.log(JSON.stringify(jsonSchema(), undefined, 2));
}
