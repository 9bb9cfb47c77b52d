import { existsSync } from "node:fs";
import type { Command } from "commander";
import { currentFolder } from "../../base/os/files.ts";
import { writeAtomically } from "../../base/os/write-atomically.ts";
import { printResult } from "../../setup/report.ts";
import { placesOf } from "../context.ts";

async function check(_options: object, command: Command): Promise<void> {
  const [{ checkPolicy }, { describeProblem }] = await Promise.all([
    import("../../policy/check.ts"),
    import("../../policy/problem.ts"),
  ]);
  const { policy, problems, examples } = await checkPolicy(placesOf(command), currentFolder());
  for (const { path } of policy.layers) if (!problems.some(({ file }) => file === path)) printResult("pass", path);
  for (const problem of problems) printResult("fail", describeProblem(problem));
  if (problems.length > 0) process.exitCode = 1;
  else if (policy.layers.length === 0) console.log("No policy file applies here. `secondlook policy init` writes one.");
  else console.log(`No mistakes. Examples run: ${examples}.`);
}

async function show(_options: object, command: Command): Promise<void> {
  const [{ loadPolicy }, { describePolicy }] = await Promise.all([
    import("../../policy/load.ts"),
    import("../../policy/describe.ts"),
  ]);
  console.log(describePolicy(await loadPolicy(placesOf(command), currentFolder())));
}

async function init({ system }: { system?: boolean }, command: Command): Promise<void> {
  const [{ systemPolicyPath, userPolicyPath }, { TEMPLATE }] = await Promise.all([
    import("../../policy/load.ts"),
    import("../../policy/template.ts"),
  ]);
  const path = (system ? systemPolicyPath : userPolicyPath)(placesOf(command));
  if (!path) throw new Error("HOME is not set, so there is no user folder.");
  if (existsSync(path)) throw new Error(`${path} already exists.`);
  // Every user must be able to read the system's policy.
  if (system) process.umask(0o022);
  writeAtomically(path, TEMPLATE);
  console.log(`Wrote ${path}`);
}

async function schema(): Promise<void> {
  const { jsonSchema } = await import("../../policy/json-schema.ts");
  console.log(JSON.stringify(jsonSchema(), undefined, 2));
}

export function register(program: Command): void {
  const policy = program.command("policy").description("create, check and show the policy");
  policy
    .command("init")
    .description("write a policy file to start from")
    .option("--system", "the administrator's (needs root)")
    .action(init);
  policy
    .command("check")
    .description("find mistakes in the files that apply here, and run their examples")
    .action(check);
  policy.command("show").description("print what is in force here").action(show);
  policy.command("schema").description("print the JSON Schema of policy.toml").action(schema);
}
