import type { Effect } from "../../model/effect.ts";
import type { Finding } from "../../model/finding.ts";
import type { Inquiry } from "../inquiry.ts";
import type { Taking } from "./taking.ts";

/** The guard's own files, where a glob, a search, an archive or a link reaches them and the line does not name them. */
export function findOwnFiles(takings: readonly Taking[], found: readonly Finding[], inquiry: Inquiry): Finding[] {
  const effects = takings.flatMap(({ effect: { target, invocation }, paths, certainty }) =>
    (certainty === "guess" ? [] : paths)
      .filter((path) => path !== target.path)
      .map((path): Effect => ({ kind: "open", invocation, target: { ...target, path } })),
  );
  if (effects.length === 0 || found.some(({ guardsSelf }) => guardsSelf)) return [];
  const findings = inquiry.risks({ ...inquiry.analysis, invocations: [], effects, limit: undefined });
  return findings.filter(({ guardsSelf }) => guardsSelf).slice(0, 1);
}
