import Table from "cli-table3";
import { BASELINE } from "./calls.ts";
import type { Row } from "./types.ts";

const quantile = (values: readonly number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;

export const median = (values: readonly number[]): number => quantile(values, 0.5);

export function report(rows: readonly Row[]): string {
  const baseline = rows.find(({ name }) => name === BASELINE);
  const table = new Table({
    head: ["", "runs", "median ms", "p99 ms", "peak MB", ""],
    colAligns: ["left", "right", "right", "right", "right", "left"],
    style: { head: [], border: [], compact: true },
  });
  for (const { name, milliseconds, peakMegabytes, note } of rows) {
    const speed = baseline && `${(median(baseline.milliseconds) / median(milliseconds)).toFixed(2)}x the baseline`;
    const times = [median(milliseconds), quantile(milliseconds, 0.99)].map((time) => time.toFixed(2));
    table.push([name, milliseconds.length, ...times, peakMegabytes?.toFixed(0), note ?? speed]);
  }
  return table.toString();
}
