import { type Command, InvalidArgumentError, Option } from "commander";
import { placesOf } from "../context.ts";

function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Expected a whole number.");
  return Number(text);
}

export function register(program: Command): void {
  program
    .command("log")
    .description("show the lines that were flagged")
    .option("-n, --last <count>", "how many of the newest to show; 0 shows all", parseCount, 20)
    .addOption(new Option("--verdict <verdict>", "only this verdict").choices(["ask", "block"]))
    .option("--rule <id>", "only this rule or family")
    .option("--json", "print the records as JSON lines")
    .action(async (options, command) => (await import("../log.ts")).printLog(placesOf(command), options));
}
