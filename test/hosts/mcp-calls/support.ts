import { guard } from "../../../src/guard/guard.ts";
import { lineForMcpCall } from "../../../src/hosts/mcp-calls/line.ts";
import { type Situation, situation } from "../../support/situations.ts";

/** An agent whose calls are judged, and never made. */
export function agent(given?: Situation) {
  const box = situation(given);
  async function call(tool: string, input: unknown) {
    const line = lineForMcpCall({ tool, input }, box.project, box.home);
    const caller = {
      audience: "agent",
      host: "codex",
      places: box.places,
      env: { ...box.env, ...given?.env },
    } as const;
    const { verdict = "allow", findings = [], message = "" } = line ? await guard(line, caller) : {};
    return { outcome: verdict === "allow" ? verdict : `${verdict} ${findings[0]?.rule}`, message };
  }
  return { ...box, call };
}
