import { safeMessage } from "@secondlook/protocol/sanitise";
import type { Decision, Line } from "../guard/types.ts";
import type { Caller } from "../model/caller.ts";
import { judge, NO_OBJECTION } from "./judge.ts";
import { asOneText, type Prompt } from "./prompt.ts";

/** What the model would be sent, if anything, and what is decided without it. */
export async function promptFor(line: Line, caller: Caller): Promise<Decision & { prompt?: Prompt }> {
  let prompt: Prompt | undefined;
  const decision = await judge(line, {
    caller,
    deployment: { onError: () => "allow", timeout: () => 0 },
    intercept(built) {
      prompt = built;
      return NO_OBJECTION;
    },
  });
  return { ...decision, prompt };
}

export async function printPrompt(line: Line, caller: Caller): Promise<void> {
  const { prompt, findings, message } = await promptFor(line, caller);
  if (prompt) return void process.stdout.write(asOneText(prompt));
  const why = findings.length > 0 ? "the rules decide this line" : "the line is harmless, listed, or may be a password";
  console.error(safeMessage(`Nothing would be sent: ${why}.${message ? `\n${message}` : ""}`));
}
