import type { Command } from "commander";
import { counted } from "../../base/amounts.ts";
import { currentFolder } from "../../base/os/files.ts";
import { describeFlaw, printResult } from "../../setup/report.ts";
import { placesOf } from "../context.ts";

async function doctor({ json }: { json?: boolean }, command: Command): Promise<void> {
  const { examine } = await import("../../setup/doctor/examine.ts");
  const results = await examine({ places: placesOf(command), env: process.env, cwd: currentFolder() });
  const failures = results.filter(({ status }) => status === "fail").length;
  if (failures > 0) process.exitCode = 1;
  if (json) return console.log(JSON.stringify(results));
  for (const result of results) printResult(result.status, describeFlaw(result));
  console.log(failures === 0 ? "No problems found." : `${counted(failures, "problem")} found.`);
}

export function register(program: Command): void {
  program
    .command("doctor")
    .description("find every way in which you could be silently unprotected")
    .option("--json", "print the results as JSON")
    .action(doctor);
}
