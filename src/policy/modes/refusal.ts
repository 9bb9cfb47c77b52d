import type { Finding } from "../../engine/finding.ts";
import type { Invocation } from "../../shell/invocation.ts";

export const refusal = (mode: string, reason: string, invocation?: Invocation, advice?: string): Finding => ({
  rule: `mode.${mode}`,
  verdict: "block",
  reason,
  invocation,
  advice,
});

/** Short enough for the rest of the reason to fit in the status bar. */
export const brief = (text: string): string => (text.length > 24 ? `${text.slice(0, 21)}...` : text);
