import type { Command } from "commander";
import { judgeLine, takesLine } from "../line.ts";

export function register(program: Command): void {
  takesLine(program.command("explain"))
    .description("show how a line is read, and why it gets its verdict")
    .action(async (line, options, command) =>
      (await import("../explain.ts")).explain(await judgeLine(line, options, command)),
    );
}
