import type { Environment } from "../../base/os/places.ts";
import type { Backend } from "../backend.ts";
import type { Prompt } from "../prompt.ts";
import { readReply } from "./reply.ts";

/** Puts one prompt to the model. Throws unless it gives a verdict within `seconds`. */
export async function askModel(backend: Backend, prompt: Prompt, env: Environment, seconds: number) {
  const signal = AbortSignal.timeout(Math.max(Math.round(seconds * 1000), 0));
  try {
    const output =
      backend.kind === "command"
        ? await (await import("./command.ts")).askCommand(backend, prompt, env, signal)
        : await (await import("./http.ts")).askHttp(backend, prompt, env, signal);
    return readReply(output, prompt);
  } catch (error) {
    throw signal.aborted ? new Error(`timed out after ${Number(seconds.toFixed(1))} s`) : error;
  }
}
