import type { Places } from "../base/os/places.ts";
import { oneLine } from "../base/text.ts";
import { readAudit } from "../guard/log/read.ts";
import type { AuditRecord } from "../guard/log/record.ts";
import { statePath } from "../guard/state/files.ts";
import { namesRule } from "../policy/exceptions.ts";
import { paintVerdict } from "./paint.ts";

const WAIVERS = { observe: "only observed", pass: "let through by a pass" };

function describeRecord({ time, verdict, command, reason, rules, host, tool, cwd, waived }: AuditRecord): string {
  // Swedish dates are ISO dates, and this gives them in local time.
  const when = new Date(time).toLocaleString("sv-SE");
  const facts = [
    rules.join(", "),
    ...(tool ? [tool] : []),
    cwd ? `${host} in ${cwd}` : host,
    ...(waived ? [WAIVERS[waived]] : []),
  ];
  return [
    `${when}  ${paintVerdict(verdict)}  ${oneLine(command ?? "(not recorded)")}`,
    `    ${oneLine(`${reason} (${facts.join("; ")})`)}`,
  ].join("\n");
}

interface LogOptions {
  readonly last: number;
  readonly verdict?: string;
  readonly rule?: string;
  readonly json?: boolean;
}

export function printLog(places: Places, { last, verdict, rule, json }: LogOptions): void {
  const folder = statePath(places);
  if (!folder) throw new Error("there is no log, as neither HOME nor XDG_STATE_HOME is set.");
  const { records, skipped } = readAudit(folder);
  const shown = records
    .filter((record) => !verdict || record.verdict === verdict)
    .filter((record) => !rule || record.rules.some((id) => namesRule(rule, id)))
    .slice(-last);
  for (const record of shown) console.log(json ? JSON.stringify(record) : describeRecord(record));
  if (shown.length === 0 && !json)
    console.log(records.length > 0 ? "No record matches." : "Nothing has been flagged yet.");
  if (skipped > 0) console.error(`Lines skipped as damaged, or written by a later version: ${skipped}.`);
}
