import { safeMessage } from "@secondlook/protocol/sanitise";
import { guard } from "../guard/guard.ts";
import type { Decision, Line } from "../guard/types.ts";
import type { Caller } from "../model/caller.ts";
import { opinionFrom } from "./judge.ts";
import { asOneText, type Prompt } from "./prompt.ts";

/** What the model would be sent, if anything, and what is decided without it. */
export async function promptFor(line: Line, caller: Caller): Promise<Decision & { prompt?: Prompt }> {
  let prompt: Prompt | undefined;
  const secondOpinion = opinionFrom(async (question) => {
    prompt = question.prompt;
    return { findings: [] };
  });
  return { ...(await guard(line, caller, { secondOpinion })), prompt };
}

export async function printPrompt(line: Line, caller: Caller): Promise<void> {
  const { prompt, verdict, message } = await promptFor(line, caller);
  if (prompt) return void process.stdout.write(asOneText(prompt));
  const why = verdict === "allow" ? "the line is harmless, listed, or may be a password" : "the rules decide this line";
  console.error(safeMessage(`Nothing would be sent: ${why}.${message ? `\n${message}` : ""}`));
}
