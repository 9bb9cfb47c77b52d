import { analyse } from "../engine/analyse.ts";
import { decide } from "../engine/decide.ts";
import { findRisks } from "../engine/find-risks.ts";
import { isProgram } from "../system/programs.ts";
import type { Caller, Decision, Line } from "./types.ts";

/** Judges one line. Every handler, host and command goes through here. */
export async function guard(line: Line, caller: Caller): Promise<Decision> {
  const analysis = analyse(line.command, { cwd: line.cwd, home: caller.places.home });
  const risks = (of: typeof analysis) => findRisks(of, (name) => isProgram(name, caller.env));
  return { ...decide(analysis, risks(analysis), risks), analysis };
}
