import type { Command } from "commander";

export function register(program: Command): void {
  program
    .command("rules")
    .description("list the built-in rules, or show one with its examples")
    .argument("[id]", "a rule, such as git.reset-hard, or a family, such as git")
    .option("--json", "print them as JSON")
    .action(async (id, options) => (await import("../rules.ts")).printRules(id, options));
}
