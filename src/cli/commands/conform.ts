import type { Command } from "commander";
import { NESTED_VARIABLE } from "../../guard/handlers/nested.ts";
import { printResult } from "../../setup/report.ts";
import { parseSeconds } from "../options.ts";

async function conform(argv: string[], { timeout, json }: { timeout: number; json?: boolean }): Promise<void> {
  const { checkConformance } = await import("@secondlook/protocol");
  // If the handler is secondlook, these made-up lines must not reach its log.
  const result = await checkConformance(argv, { timeout, env: { ...process.env, [NESTED_VARIABLE]: "1" } });
  if (!result.conforms) process.exitCode = 1;
  if (json) return console.log(JSON.stringify(result));
  for (const { status, name, detail } of result.checks) printResult(status, detail ? `${name}: ${detail}` : name);
  console.log(result.conforms ? "The handler conforms." : "The handler does not conform.");
}

export function register(program: Command): void {
  program
    .command("conform")
    .description("check that a handler in any language keeps to the hook protocol")
    .usage("[options] -- <command...>")
    .argument("<command...>", "the handler and its arguments")
    .option("--timeout <seconds>", "how long to wait for each reply", parseSeconds, 10)
    .option("--json", "print the results as JSON")
    .action(conform);
}
