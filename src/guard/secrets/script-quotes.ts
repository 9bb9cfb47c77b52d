import { scriptOf } from "../../model/analysis.ts";
import type { Finding } from "../../model/finding.ts";
import { QUOTE_LEAD } from "../../model/script-origin.ts";
import type { Occasion } from "../types.ts";
import { redact } from "./redact.ts";

/** A message may repeat what was typed. What it quotes from a script, its reader has not seen, and that may be a model. */
export const redactQuotes = (findings: readonly Finding[], { line, caller }: Occasion): Finding[] =>
  findings.map((finding) => {
    const [ours, ...quoted] = (scriptOf(finding) && finding.detail?.split(QUOTE_LEAD)) || [];
    if (quoted.length === 0) return finding;
    return {
      ...finding,
      detail: ours + QUOTE_LEAD + redact(quoted.join(QUOTE_LEAD), { cwd: line.cwd, env: caller.env }),
    };
  });
