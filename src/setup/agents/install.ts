import { chmodSync } from "node:fs";
import { readSettings } from "@secondlook/protocol/settings";
import { join } from "shlex";
import { type AgentName, loadAgent } from "../../agents/index.ts";
import type { Settings } from "../../agents/shared/agent.ts";
import { writeUsersFile } from "../../base/os/write-users-file.ts";
import { readFlags } from "../../hosts/flags.ts";
import { handlerCommand, hostFlags, installedPath } from "../handlers.ts";
import type { Installer } from "../installer.ts";
import type { InstallScope } from "../scope.ts";
import { restoreUsersFile } from "../users-file.ts";
import { agentFolder, type HookFile, hookFiles } from "./hook-files.ts";
import { argvOf, withOurHooks } from "./hooks.ts";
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
function ifHandlerFails(settings: Settings, isClosed: boolean): string {
  if (isClosed) return " || { echo 'secondlook failed: run secondlook doctor' >&2; exit 2; }";
  return settings.deniesOnCrash ? " || echo '{}'" : "";
}

export async function agentInstaller(host: AgentName, scope: InstallScope): Promise<Installer> {
  const agent = await loadAgent(host);
  const { settings } = agent;
  const folder = agentFolder(agent, scope.places.home, process.env);
  if (!folder) throw new Error("HOME is not set, so there is no settings file to change.");
  const files = hookFiles(agent, folder);
  const paths = files.map(({ path }) => path) as [string, ...string[]];
  const read = ({ path, format }: HookFile) => refusing(() => format.read(path));
  const installed = files.flatMap((file) => file.format.hooks(read(file)));
  return {
    installation(choice) {
      const known = knownEvents(agent.events, process.env, installed);
      const kept = readFlags(argvOf(installed[0]?.command ?? "").slice(1));
      const { name, profile = kept.profile, onError = kept.onError } = choice;
      const argvFor = (program: string) => [
        ...handlerCommand(program, scope.places),
        ...hostFlags(host, { profile, onError }),
      ];
      const isClosed = (onError ?? readSettings(scope.places).onError) === "block";
      const command = (closes: boolean) => join(argvFor(installedPath(name, scope))) + ifHandlerFails(settings, closes);
      const changed = (file: HookFile) => {
        const events = known.filter((event) => file.events.includes(event));
        // Once a call has run, there is nothing left to deny. A script has one command for all of its events.
        const canDeny = (event: string) =>
          events.some((each) => each.when === "before" && (each.name === event || settings.kind === "scripts"));
        const commandFor = (event: string) => command(isClosed && canDeny(event));
        const text = read(file);
        return refusing(() => withOurHooks(text, file.format, events, commandFor), `in ${file.path}, `);
      };
      files.forEach(changed);
      return {
        files: paths,
        test: async (program) => `Test call: ${await testAgentCall(agent, argvFor(program))}.`,
        preview: `Would add to ${paths.join(" and ")}:\n${command(isClosed)}`,
        write() {
          // Building the handler takes a while, and a running agent may have saved its settings meanwhile.
          for (const file of files) {
            const text = changed(file);
            if (text !== read(file)) writeUsersFile(file.path, text);
            if (text.startsWith("#!")) chmodSync(file.path, 0o755);
          }
          return `The hook is in ${paths.join(" and ")}`;
        },
        notes: [`Fails ${isClosed ? "closed: a command is denied" : "open: a command runs"} if the handler breaks.`],
        afterword: settings.afterword ?? "Restart the agent to load it.",
      };
    },
    removal() {
      const hooked = files.filter((file) => file.format.hooks(read(file)).length > 0);
      return {
        files: paths,
        items: hooked.map(({ path }) => `the hook from ${path}`),
        remove() {
          for (const file of hooked) {
            const rest = file.format.withoutOurs(read(file));
            restoreUsersFile(scope, file.path, rest, file.format.isEmpty(rest));
          }
        },
        afterword: "Restart the agent: a running one may still call the hook.",
      };
    },
  };
}
