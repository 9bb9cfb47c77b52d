import { styleText } from "node:util";
import { printable } from "../base/text.ts";

export type Status = "pass" | "warn" | "fail";

const LABELS = { pass: ["green", "ok  "], warn: ["yellow", "warn"], fail: ["red", "FAIL"] } as const;

/** One result of a check, with any further lines indented under it. It may name a folder in a stranger's repository. */
export function printResult(status: Status, text: string): void {
  const [colour, label] = LABELS[status];
  console.log(
    `${styleText(colour, label, { stream: process.stdout })}  ${text.split("\n").map(printable).join("\n      ")}`,
  );
}

/** Something wrong with how a host is set up. */
export interface Flaw {
  readonly text: string;
  readonly fix?: string;
}

export const describeFlaw = ({ text, fix }: Flaw): string => (fix ? `${text}\nFix: ${fix}` : text);
