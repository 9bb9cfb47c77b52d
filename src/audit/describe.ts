import { styleText } from "node:util";
import type { Verdict } from "../engine/finding.ts";
import type { AuditRecord } from "./record.ts";

const WAIVERS = { observe: "only observed", pass: "let through by a pass" };

/** On one line, and unable to steer the terminal that shows it. */
export const oneLine = (text: string): string =>
  text
    .replaceAll("\n", "\\n")
    .replace(/[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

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
