import { cutToFit } from "../../base/text.ts";
import type { Finding } from "../../model/finding.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";

export const refusal = (mode: string, reason: string, invocation?: Invocation, advice?: string): Finding => ({
  rule: `mode.${mode}`,
  verdict: "block",
  isFixed: true,
  restsOn: "not-being-listed",
  reason,
  invocation,
  advice,
});

/** Short enough for the rest of the reason to fit in the status bar. */
export const brief = (text: string): string => cutToFit(text, 24);
