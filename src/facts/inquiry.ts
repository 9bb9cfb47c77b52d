import type { Analysis } from "../model/analysis.ts";
import type { Finding } from "../model/finding.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Probe } from "./probe.ts";

/** One line, and the means to look things up for it. */
export interface Inquiry {
  readonly analysis: Analysis;
  readonly probe: Probe;
  /** The rules, for what a look-up uncovers. */
  readonly risks: (analysis: Analysis) => readonly Finding[];
}

/** Gives back every finding and any new ones. It lowers none, but may mark one as `spared`. */
export type LookUp = (findings: readonly Finding[], inquiry: Inquiry) => readonly Finding[];

/** Nobody is watching an agent, so it is asked where a person is only told. */
export const isFromAgent = ({ isReadByModel }: Analysis): boolean => isReadByModel === true;

export const isLocal = (invocation: Invocation | undefined): invocation is Invocation =>
  invocation?.machine === "local";
