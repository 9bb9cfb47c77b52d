import { readSettings } from "@secondlook/protocol/settings";
import { join } from "shlex";
import { writeUsersFile } from "../../base/os/write-users-file.ts";
import { readFlags } from "../../hosts/flags.ts";
import type { AgentName } from "../../hosts/names.ts";
import { handlerCommand, hostFlags, installedPath } from "../handlers.ts";
import type { Installer } from "../installer.ts";
import type { InstallScope } from "../scope.ts";
import { restoreUsersFile } from "../users-file.ts";
import { CONFIGS, type HookConfig, settingsPath } from "./configs.ts";
import { ourHooks, withOurHook, withoutOurHooks } from "./hook-list.ts";
import { readJsonFile } from "./json-file.ts";
import { testAgentCall } from "./test-call.ts";
import { knownEvents } from "./versions.ts";

function refusing<Value>(step: () => Value, where = ""): Value {
  try {
    return step();
  } catch (error) {
    throw new Error(`nothing was changed: ${where}${(error as Error).message}. Mend the file and try again.`);
  }
}

/** Agents run a hook through a shell, which can keep to the fail mode even if the handler is gone. */
function ifHandlerFails(config: HookConfig, isClosed: boolean): string {
  if (isClosed) return " || { echo 'secondlook failed: run secondlook doctor' >&2; exit 2; }";
  return config.deniesOnCrash ? " || echo '{}'" : "";
}

export function agentInstaller(host: AgentName, scope: InstallScope): Installer {
  const config = CONFIGS[host];
  const path = settingsPath(config, scope.places.home, process.env);
  if (!path) throw new Error("HOME is not set, so there is no settings file to change.");
  const read = () => refusing(() => readJsonFile(path, config.allowsComments)) ?? "{}\n";
  const before = read();
  return {
    installation(choice) {
      const installed = ourHooks(before, config);
      const events = knownEvents(config, process.env, installed);
      const kept = readFlags(installed[0]?.argv.slice(1) ?? []);
      const { name, profile = kept.profile, onError = kept.onError } = choice;
      const argvFor = (program: string) => [
        ...handlerCommand(program, scope.places),
        ...hostFlags(host, { profile, onError }),
      ];
      const isClosed = (onError ?? readSettings(scope.places).onError) === "block";
      const command = join(argvFor(installedPath(name, scope))) + ifHandlerFails(config, isClosed);
      const after = refusing(() => withOurHook(before, config, command, events), `in ${path}, `);
      return {
        files: [path],
        test: async (program) => `Test call: ${await testAgentCall(host, argvFor(program))}.`,
        preview: `Would add to ${path}:\n${command}`,
        write() {
          // Building the handler takes a while, and a running agent may have saved its settings meanwhile.
          const now = read();
          if (now !== after) writeUsersFile(path, withOurHook(now, config, command, events));
          return `The hook is in ${path}`;
        },
        notes: [`Fails ${isClosed ? "closed: a command is denied" : "open: a command runs"} if the handler breaks.`],
        afterword: config.afterword ?? "Restart the agent to load it.",
      };
    },
    removal() {
      const after = withoutOurHooks(before, config);
      const isEmpty = after.replace(/\s/g, "") === JSON.stringify(config.header ?? {});
      return {
        files: [path],
        items: after === before ? [] : [`the hook from ${path}`],
        remove() {
          if (after !== before) restoreUsersFile(scope, path, after, isEmpty);
        },
        afterword: "Restart the agent: a running one may still call the hook.",
      };
    },
  };
}
