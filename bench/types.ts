import type { Workspace } from "./workspace.ts";

export interface Plan {
  /** Real command lines, one for each run. They are only ever judged. */
  readonly lines: readonly string[];
  readonly corpus: readonly string[];
  wanted(name: string): boolean;
}

export interface Row {
  readonly name: string;
  readonly milliseconds: readonly number[];
  readonly peakMegabytes?: number;
  readonly note?: string;
}

export type Benchmark = (space: Workspace, plan: Plan) => Promise<Row[]>;
