import { readSettings } from "@secondlook/protocol/settings";
import type { AgentName } from "../agents/index.ts";
import type { Notes } from "../agents/shared/agent.ts";
import { findPlaces } from "../base/os/places.ts";
import { guard } from "../guard/guard.ts";
import { agentExchange } from "./agents/exchange.ts";
import { readFlags } from "./flags.ts";

/** The handlers' flags by other names: `profile`, `onError` and `systemRoot`. With `preview`, nothing is logged. */
export type PluginOptions = Readonly<Record<string, unknown>>;

/** The agent sets no deadline, but a custom handler needs one. */
const MOST_SECONDS = 10;

const asFlag = ([name, value]: [string, unknown]) => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}=${value}`;

/** Answers an agent's event inside the agent's own process. Never rejects. */
export async function answerInProcess(
  host: AgentName,
  payload: object,
  options: PluginOptions = {},
): Promise<Notes & { readonly denial?: string }> {
  const { preview, ...flags } = options;
  const { profile, onError, systemRoot, mistake } = readFlags(Object.entries(flags).map(asFlag));
  const places = findPlaces(process.env, systemRoot);
  const giveUpAt = process.uptime() + MOST_SECONDS;
  const deployment = { onError: () => onError ?? readSettings(places).onError, timeout: () => giveUpAt };
  const caller = { audience: "agent", host, places, env: process.env, profile, deployment } as const;
  const exchange = await agentExchange(host, "secondlook", { ...caller, preview: preview === true }, (line, seated) =>
    mistake ? Promise.reject(new Error(mistake)) : guard(line, seated),
  );
  return (await exchange.answer(JSON.stringify(payload)).catch(exchange.fail)).body ?? {};
}
