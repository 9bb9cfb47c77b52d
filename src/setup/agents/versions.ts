import { execaSync } from "execa";
import type { Hook, HookEvent } from "../../agents/shared/agent.ts";
import type { Environment } from "../../base/os/places.ts";
import { findProgram } from "../../base/os/programs.ts";

const MOST_MILLISECONDS = 10_000;

function versionOf(program: string, env: Environment): string | undefined {
  const path = findProgram(program, env) ?? findProgram(program, { PATH: `${env.HOME}/.local/bin` });
  const result =
    path && execaSync(path, ["--version"], { cwd: "/", input: "", timeout: MOST_MILLISECONDS, reject: false });
  return result ? /\d+\.\d+\.\d+/.exec(result.stdout ?? "")?.[0] : undefined;
}

/**
 * The events that the installed agent knows. An older one complains of any other each time it starts. Where its version
 * cannot be told, an event is kept if one of our `hooks` is on it already.
 */
export function knownEvents(events: readonly HookEvent[], env: Environment, hooks: readonly Hook[]): HookEvent[] {
  return events.filter((event) => {
    if (!event.since) return true;
    const version = versionOf(event.since.program, env);
    return version
      ? version.localeCompare(event.since.version, "en", { numeric: true }) >= 0
      : hooks.some((hook) => hook.event === event.name);
  });
}
