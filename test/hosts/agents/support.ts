import { guard } from "../../../src/guard/guard.ts";
import { agentAdapter } from "../../../src/hosts/agents/adapter.ts";
import type { FinalAnswer } from "../../../src/hosts/types.ts";
import { type Situation, situation } from "../../support/situations.ts";

/** A situation whose calls come as a host's payloads. Nothing is ever run or written by them. */
export function hooked(given?: Situation) {
  const box = situation(given);
  /** The verdict with its leading rule, and the reply to the host. */
  async function send(host, payload: object, profile?) {
    const adapter = agentAdapter(host, box.places);
    const line = adapter.read(JSON.stringify(payload));
    const caller = {
      audience: "agent",
      host,
      places: box.places,
      env: { ...box.env, ...given?.env },
      profile,
    } as const;
    const answer = line ? await guard(line, caller) : { verdict: "allow", findings: [] };
    const { stdout } = await adapter.write(answer as FinalAnswer);
    return { outcome: answer.verdict === "allow" ? "allow" : `${answer.verdict} ${answer.findings[0]?.rule}`, stdout };
  }
  return { ...box, send };
}

export const ENV = "APP_NAME=placeholder-0\nPORT=3000\nMAIL_PASSWORD=placeholder-4\nPAY_SECRET=placeholder-5\n";
export const WITH_ENV = {
  committed: { ".gitignore": ".env\n", "app.js": "one\ntwo\nthree\n" },
  files: { ".env": ENV },
};
