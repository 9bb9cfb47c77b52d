import { styleText } from "node:util";

export type Status = "pass" | "warn" | "fail";

const LABELS = { pass: ["green", "ok  "], warn: ["yellow", "warn"], fail: ["red", "FAIL"] } as const;

/** One result of a check, with any further lines indented under it. */
export function printResult(status: Status, text: string): void {
  const [colour, label] = LABELS[status];
  console.log(`${styleText(colour, label, { stream: process.stdout })}  ${text.replaceAll("\n", "\n      ")}`);
}
