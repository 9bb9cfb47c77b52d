import type { Command } from "commander";
import { placesOf } from "../context.ts";

async function allow({ once: line }: { once: string }, command: Command): Promise<void> {
  const [{ grantPass, passName, PASS_MINUTES }, { loadPolicy }] = await Promise.all([
    import("../../guard/passes.ts"),
    import("../../policy/load.ts"),
  ]);
  const places = placesOf(command);
  if (line.trim() === "") throw new Error("the line is empty.");
  if ((await loadPolicy(places, "")).locked) throw new Error("the system's policy is locked, so there are no passes.");
  grantPass(places, passName(line));
  console.log(`That exact line may run once within ${PASS_MINUTES} minutes.`);
}

export function register(program: Command): void {
  program
    .command("allow")
    .description("let one exact line past a block, once")
    .requiredOption("--once <line>", "the line, in single quotes")
    .action(allow);
}
