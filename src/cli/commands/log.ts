import { type Command, InvalidArgumentError, Option } from "commander";
import { placesOf } from "../context.ts";

interface LogOptions {
  readonly last: number;
  readonly verdict?: string;
  readonly rule?: string;
  readonly json?: boolean;
}

function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Expected a whole number.");
  return Number(text);
}

async function log({ last, verdict, rule, json }: LogOptions, command: Command): Promise<void> {
  const [{ stateFolder }, { readAudit }, { describeRecord }, { namesRule }] = await Promise.all([
    import("../../guard/log/files.ts"),
    import("../../guard/log/read.ts"),
    import("../../guard/log/describe.ts"),
    import("../../policy/exceptions.ts"),
  ]);
  const folder = stateFolder(placesOf(command));
  if (!folder) throw new Error("there is no log, as neither HOME nor XDG_STATE_HOME is set.");
  const { records, skipped } = readAudit(folder);
  const shown = records
    .filter((record) => !verdict || record.verdict === verdict)
    .filter((record) => !rule || record.rules.some((id) => namesRule(rule, id)))
    .slice(-last);
  for (const record of shown) console.log(json ? JSON.stringify(record) : describeRecord(record));
  if (shown.length === 0 && !json)
    console.log(records.length > 0 ? "No record matches." : "Nothing has been flagged yet.");
  if (skipped > 0) console.error(`Lines skipped as damaged, or written by a later version: ${skipped}.`);
}

export function register(program: Command): void {
  program
    .command("log")
    .description("show the lines that were flagged")
    .option("-n, --last <count>", "how many of the newest to show; 0 shows all", parseCount, 20)
    .addOption(new Option("--verdict <verdict>", "only this verdict").choices(["ask", "block"]))
    .option("--rule <id>", "only this rule or family")
    .option("--json", "print the records as JSON lines")
    .action(log);
}
