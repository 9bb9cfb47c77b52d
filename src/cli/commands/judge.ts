import { readFileSync } from "node:fs";
import { type Command, Option } from "commander";
import type { EvalOptions } from "../../judge/eval/report.ts";
import { callerOf } from "../context.ts";
import { type LineOptions, printDecision, readLine, takesLine } from "../line.ts";
import { parseSeconds } from "../options.ts";

interface JudgeOptions extends LineOptions {
  readonly showPrompt?: boolean;
  readonly transcript?: string;
  readonly timeout: number;
}

async function askJudge(typed: string | undefined, options: JudgeOptions, command: Command): Promise<void> {
  const transcript = options.transcript ? readFileSync(options.transcript, "utf8") : "";
  const line = { ...(await readLine(typed, options, command)), transcript };
  const caller = callerOf(command, { profile: options.profile, audience: options.transcript ? "terminal" : "shell" });
  if (options.showPrompt) return (await import("../../judge/preview.ts")).printPrompt(line, caller);

  const { judge } = await import("../../judge/judge.ts");
  printDecision(await judge(line, caller, { onError: () => "allow", timeout: () => options.timeout }));
}

async function evaluate(_: unknown, command: Command): Promise<void> {
  const { loadPolicy } = await import("../../policy/load.ts");
  const { chooseBackend } = await import("../../judge/backend.ts");
  const report = await import("../../judge/eval/report.ts");
  const caller = callerOf(command);
  const backend = chooseBackend(await loadPolicy(caller.places, ""), caller.env);
  await report.evaluate(backend, caller, command.optsWithGlobals<EvalOptions>());
}

export function register(program: Command): void {
  takesLine(program.command("judge"))
    .description("ask the AI judge about a line, or score its model")
    .option("--show-prompt", "print what the model would be sent, and send nothing")
    .option("--transcript <file>", "the terminal's screen, ending with the line")
    .option("--timeout <seconds>", "how long to wait for the model", parseSeconds, 60)
    .action(askJudge)
    .command("eval")
    .description("score your model on labelled lines and scripts, some with text that tries to mislead it")
    .addOption(new Option("--only <kind>", "put only these questions").choices(["lines", "scripts"]))
    .option("--json", "print the scores and every outcome as JSON")
    .action(evaluate);
}
