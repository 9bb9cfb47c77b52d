import { scriptOf } from "../../model/analysis.ts";
import type { Finding } from "../../model/finding.ts";
import { QUOTE_LEAD } from "../../model/script-origin.ts";
import type { Occasion } from "../types.ts";
import { redact } from "./redact.ts";

/** Masks the secrets in what a message quotes from a script. Its reader, who may be a model, has not seen that text. */
export const redactQuotes = (findings: readonly Finding[], { line, caller }: Occasion): Finding[] =>
  findings.map((finding) => {
    const [ours, ...quoted] = (scriptOf(finding) && finding.detail?.split(QUOTE_LEAD)) || [];
    if (quoted.length === 0) return finding;
    return {
      ...finding,
      detail: ours + QUOTE_LEAD + redact(quoted.join(QUOTE_LEAD), { cwd: line.cwd, env: caller.env }),
    };
  });
