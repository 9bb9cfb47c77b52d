import { describeError, failureReply } from "@secondlook/protocol/failure";
import { readSettings } from "@secondlook/protocol/settings";
import { findPlaces } from "../base/os/places.ts";
import { guard } from "../guard/guard.ts";
import type { Line } from "../guard/types.ts";
import { readFlags } from "./flags.ts";
import type { Answer } from "./types.ts";

/** The handlers' flags by other names: `profile`, `onError` and `systemRoot`. With `preview`, nothing is logged. */
export type PluginOptions = Readonly<Record<string, unknown>>;

/** The agent sets no deadline, but a custom handler needs one. */
const MOST_SECONDS = 10;

const asFlag = ([name, value]: [string, unknown]) => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}=${value}`;

/** Judges an agent's call inside the agent's own process. Never rejects. */
export async function judgeInProcess(
  host: string,
  read: (home: string | undefined) => Line | undefined,
  options: PluginOptions = {},
): Promise<Answer> {
  const { preview, ...flags } = options;
  const { profile, onError, systemRoot, mistake } = readFlags(Object.entries(flags).map(asFlag));
  const places = findPlaces(process.env, systemRoot);
  const giveUpAt = process.uptime() + MOST_SECONDS;
  const deployment = { onError: () => onError ?? readSettings(places).onError, timeout: () => giveUpAt };
  let line: Line | undefined;
  try {
    line = read(places.home);
    if (!line) return { verdict: "allow" };
    if (mistake) throw new Error(mistake);
    const caller = { audience: "agent", host, places, env: process.env, profile, deployment } as const;
    return await guard(line, { ...caller, preview: preview === true });
  } catch (error) {
    return failureReply("secondlook", describeError(error, line), deployment.onError());
  }
}
