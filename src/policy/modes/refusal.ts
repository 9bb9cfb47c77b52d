import type { Finding } from "../../engine/finding.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { cutToFit } from "../../system/cut-text.ts";

export const refusal = (mode: string, reason: string, invocation?: Invocation, advice?: string): Finding => ({
  rule: `mode.${mode}`,
  verdict: "block",
  reason,
  invocation,
  advice,
});

/** Short enough for the rest of the reason to fit in the status bar. */
export const brief = (text: string): string => cutToFit(text, 24);
