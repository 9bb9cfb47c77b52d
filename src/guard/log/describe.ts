import { styleText } from "node:util";
import { oneLine } from "../../base/text.ts";
import type { Verdict } from "../../model/finding.ts";
import type { AuditRecord } from "./record.ts";

const WAIVERS = { observe: "only observed", pass: "let through by a pass" };

export const paintVerdict = (verdict: Verdict): string =>
  styleText(verdict === "block" ? "red" : "yellow", verdict.padEnd(5), { stream: process.stdout });

export function describeRecord({ time, verdict, command, reason, rules, host, cwd, waived }: AuditRecord): string {
  // Swedish dates are ISO dates, and this gives them in local time.
  const when = new Date(time).toLocaleString("sv-SE");
  const facts = [rules.join(", "), cwd ? `${host} in ${cwd}` : host, ...(waived ? [WAIVERS[waived]] : [])];
  return [
    `${when}  ${paintVerdict(verdict)}  ${oneLine(command ?? "(not recorded)")}`,
    `    ${oneLine(`${reason} (${facts.join("; ")})`)}`,
  ].join("\n");
}
