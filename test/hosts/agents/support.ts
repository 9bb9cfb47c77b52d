import { guard } from "../../../src/guard/guard.ts";
import { agentExchange, printed } from "../../../src/hosts/agents/exchange.ts";
import { type Situation, situation } from "../../support/situations.ts";

/** A situation whose calls come as a host's payloads. Nothing is ever run or written by them. */
export function hooked(given?: Situation) {
  const box = situation(given);
  /** The verdict with its leading rule, and the reply to the host. */
  async function send(host, payload: object, profile?) {
    const caller = {
      audience: "agent",
      host,
      places: box.places,
      env: { ...box.env, ...given?.env },
      profile,
    } as const;
    let answer = { verdict: "allow", findings: [] };
    const exchange = await agentExchange(host, "secondlook", caller, async (line, seated) => {
      answer = await guard(line, seated);
      return answer;
    });
    const { stdout } = printed(await exchange.answer(JSON.stringify(payload)));
    return { outcome: answer.verdict === "allow" ? "allow" : `${answer.verdict} ${answer.findings[0]?.rule}`, stdout };
  }
  return { ...box, send };
}

export const ENV = "APP_NAME=placeholder-0\nPORT=3000\nMAIL_PASSWORD=placeholder-4\nPAY_SECRET=placeholder-5\n";
export const WITH_ENV = {
  committed: { ".gitignore": ".env\n", "app.js": "one\ntwo\nthree\n" },
  files: { ".env": ENV },
};
