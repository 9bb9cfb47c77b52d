import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "commander";
import { callerOf } from "../context.ts";
import { parseSeconds } from "../options.ts";

interface Options {
  readonly showPrompt?: boolean;
  readonly cwd?: string;
  readonly transcript?: string;
  readonly timeout: number;
  readonly json?: boolean;
}

async function judgeLine(typed: string, options: Options, command: Command): Promise<void> {
  const { printPrompt, printVerdict } = await import("../../judge/preview.ts");
  const transcript = options.transcript && readFileSync(options.transcript, "utf8");
  const line = { command: typed, cwd: resolve(options.cwd ?? "."), transcript: transcript ?? "" };
  const caller = callerOf(command, transcript === undefined ? {} : { audience: "terminal" });
  await (options.showPrompt ? printPrompt(line, caller) : printVerdict(line, caller, options.timeout));
}

async function evaluate(_: unknown, command: Command): Promise<void> {
  const { loadPolicy } = await import("../../policy/load.ts");
  const { chooseBackend } = await import("../../judge/backend.ts");
  const report = await import("../../judge/eval/report.ts");
  const caller = callerOf(command);
  const backend = chooseBackend(await loadPolicy(caller.places, ""), caller.env);
  await report.evaluate(backend, caller, command.optsWithGlobals<Options>());
}

export function register(program: Command): void {
  program
    .command("judge")
    .description("ask the AI judge about a line, or score its model")
    .argument("<line>", "the command line, which is not run")
    .option("--show-prompt", "print what the model would be sent, and send nothing")
    .option("--cwd <dir>", "the folder it is typed in")
    .option("--transcript <file>", "the terminal's screen, ending with the line")
    .option("--timeout <seconds>", "how long to wait for the model", parseSeconds, 60)
    .action(judgeLine)
    .command("eval")
    .description("score your model on labelled lines, with and without misleading scrollback")
    .option("--json", "print the scores and every outcome as JSON")
    .action(evaluate);
}
