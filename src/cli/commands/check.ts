import { safeReply } from "@secondlook/protocol/sanitise";
import type { Command } from "commander";
import { announceBlock } from "../../guard/notes.ts";
import { judgeLine, type LineOptions, printDecision, takesLine } from "../line.ts";

async function check(line: string | undefined, options: LineOptions & { json?: boolean }, command: Command) {
  const decision = await judgeLine(line, options, command);
  if (options.json) return console.log(JSON.stringify(safeReply(announceBlock(decision))));
  printDecision(decision);
  if (decision.verdict !== "allow") process.exitCode = decision.verdict === "ask" ? 2 : 3;
}

export function register(program: Command): void {
  takesLine(program.command("check"))
    .description("judge a line without running it")
    .option("--json", "print the protocol's reply, and exit with 0")
    .addHelpText("after", "\nExit status: 0 allow, 2 ask, 3 block, 1 error.")
    .action(check);
}
