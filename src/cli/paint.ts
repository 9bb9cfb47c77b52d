import { styleText } from "node:util";
import type { Verdict } from "../model/finding.ts";

export const paintVerdict = (verdict: Verdict): string =>
  styleText(verdict === "block" ? "red" : "yellow", verdict.padEnd(5), { stream: process.stdout });
