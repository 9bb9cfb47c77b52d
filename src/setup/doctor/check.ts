import type { Environment, Places } from "../../base/os/places.ts";
import type { Flaw, Status } from "../report.ts";

export interface Patient {
  readonly places: Places;
  readonly env: Environment;
  readonly cwd: string;
}

/** A failure means that someone is less protected than they think, and carries a fix. */
export interface Diagnosis extends Flaw {
  readonly status: Status;
}

export type Check = (patient: Patient) => Promise<readonly Diagnosis[]>;

export const pass = (text: string): Diagnosis => ({ status: "pass", text });
export const warn = (flaw: Flaw): Diagnosis => ({ status: "warn", ...flaw });
export const fail = (flaw: Flaw): Diagnosis => ({ status: "fail", ...flaw });
