import { describeError, failureReply } from "@secondlook/protocol/failure";
import { readSettings } from "@secondlook/protocol/settings";
import { findPlaces } from "../base/os/places.ts";
import { guard } from "../guard/guard.ts";
import type { Line } from "../guard/types.ts";
import { readFlags } from "./flags.ts";
import type { Answer } from "./types.ts";

/** The handlers' flags by other names: `profile`, `onError` and `systemRoot`. With `preview`, nothing is logged. */
export type PluginOptions = Readonly<Record<string, unknown>>;

const asFlag = ([name, value]: [string, unknown]) => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}=${value}`;

/** Judges an agent's command inside the agent's own process. Never rejects. */
export async function judgeInProcess(host: string, read: () => Line, options: PluginOptions = {}): Promise<Answer> {
  const { preview, ...flags } = options;
  const { profile, onError, systemRoot, mistake } = readFlags(Object.entries(flags).map(asFlag));
  const places = findPlaces(process.env, systemRoot);
  let line: Line | undefined;
  try {
    if (mistake) throw new Error(mistake);
    line = read();
    return await guard(line, { audience: "agent", host, places, env: process.env, profile, preview: preview === true });
  } catch (error) {
    return failureReply("secondlook", describeError(error, line), onError ?? readSettings(places).onError);
  }
}
