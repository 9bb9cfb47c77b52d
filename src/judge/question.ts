import type { Hearing } from "./hearing.ts";
import { buildPrompt, type Prompt } from "./prompt.ts";

export interface Question extends Hearing {
  readonly prompt: Prompt;
  readonly hasScrollback: boolean;
  /** What the answer rests on though the prompt does not spell it out. It is only ever hashed. */
  readonly grounds: unknown;
}

export async function questionOn(hearing: Hearing, withScrollback: boolean): Promise<Question> {
  const { line, caller } = hearing;
  const scrollback = withScrollback ? line.transcript : undefined;
  const prompt = buildPrompt({ command: line.command, typed: line.typed, cwd: line.cwd, scrollback }, caller);
  return { ...hearing, prompt, hasScrollback: withScrollback, grounds: [] };
}
