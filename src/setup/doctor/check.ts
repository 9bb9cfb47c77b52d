import type { Environment, Places } from "../../base/os/places.ts";
import type { Problem, Status } from "../report.ts";

export interface Patient {
  readonly places: Places;
  readonly env: Environment;
  readonly cwd: string;
}

/** A failure means that someone is less protected than they think, and carries a fix. */
export interface Result extends Problem {
  readonly status: Status;
}

export interface Check {
  /** `host` is a place where lines are guarded. At least one host must be in use. */
  readonly kind: "host" | "settings";
  /** A host that is not in use has no results. */
  run(patient: Patient): readonly Result[] | Promise<readonly Result[]>;
}

export const pass = (text: string): Result => ({ status: "pass", text });
export const warn = (problem: Problem): Result => ({ status: "warn", ...problem });
export const fail = (problem: Problem): Result => ({ status: "fail", ...problem });
