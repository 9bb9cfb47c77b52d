import type { FailMode } from "@secondlook/protocol/settings";
import type { HostName } from "../hosts/names.ts";
import type { Profile } from "../model/caller.ts";
import type { HandlerName } from "./executables.ts";

/** How long an agent is told to wait for its hook. */
export const HOOK_SECONDS = 30;

export interface HandlerChoice {
  readonly name: HandlerName;
  readonly profile?: Profile;
  /** If absent, the handler follows the terminal's drop-ins. */
  readonly onError?: FailMode;
}

/** The arguments that `readFlags` reads. Every host runs a command whose hook is late, so the handler stops first. */
export function handlerFlags(host: HostName, { profile, onError }: Omit<HandlerChoice, "name">): string[] {
  return [
    ...["--host", host, "--timeout", String(HOOK_SECONDS - 5)],
    ...(profile ? ["--profile", profile] : []),
    ...(onError ? ["--on-error", onError] : []),
  ];
}
