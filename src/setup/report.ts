import { styleText } from "node:util";

export type Status = "pass" | "warn" | "fail";

const LABELS = { pass: ["green", "ok  "], warn: ["yellow", "warn"], fail: ["red", "FAIL"] } as const;

/** One result of a check, with any further lines indented under it. */
export function printResult(status: Status, text: string): void {
  const [colour, label] = LABELS[status];
  console.log(`${styleText(colour, label, { stream: process.stdout })}  ${text.replaceAll("\n", "\n      ")}`);
}

export interface Problem {
  readonly text: string;
  readonly fix?: string;
}

export const describe = ({ text, fix }: Problem): string => (fix ? `${text}\nFix: ${fix}` : text);

export const printProblem = (status: Status, problem: Problem): void => printResult(status, describe(problem));
