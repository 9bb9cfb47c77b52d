import type { Command } from "commander";
import { placesOf } from "../context.ts";

const load = () => import("../policy.ts");

export function register(program: Command): void {
  const policy = program.command("policy").description("create, check and show the policy");
  policy
    .command("init")
    .description("write a policy file to start from")
    .option("--system", "the administrator's (needs root)")
    .action(async ({ system = false }) => (await load()).init(placesOf(policy), system));
  policy
    .command("check")
    .description("find mistakes in the files that apply here, and run their examples")
    .action(async () => (await load()).check(placesOf(policy)));
  policy
    .command("show")
    .description("print what is in force here")
    .action(async () => (await load()).show(placesOf(policy)));
  policy
    .command("schema")
    .description("print the JSON Schema of policy.toml")
    .action(async () => (await load()).printSchema());
}
