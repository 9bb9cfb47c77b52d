import { existsSync, lstatSync, rmSync } from "node:fs";
import { readSettings } from "@secondlook/protocol/settings";
import { join } from "shlex";
import { readFlags } from "../../hosts/flags.ts";
import type { AgentName } from "../../hosts/names.ts";
import { type HandlerChoice, handlerFlags } from "../handler-flags.ts";
import { handlersOnlyUsedBy, installHandler, releaseHandlers } from "../handlers.ts";
import { readReceipt } from "../receipt.ts";
import { handlerCommand, installedPath, type Target } from "../target.ts";
import { CONFIGS, type HookConfig, settingsPath } from "./configs.ts";
import { ourHooks, withOurHook, withoutOurHooks } from "./hook-list.ts";
import { readJsonFile, writeJsonFile } from "./json-file.ts";
import { testAgentCall } from "./test-call.ts";

const EMPTY = "{}\n";

function pathFor(config: HookConfig, { places, system }: Target): string {
  if (system) throw new Error("--host sets up one user's agent, so it cannot go with --system.");
  const path = settingsPath(config, places.home, process.env);
  if (!path) throw new Error("HOME is not set, so there is no settings file to change.");
  return path;
}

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

export async function installInAgent(host: AgentName, target: Target, choice: HandlerChoice, dryRun = false) {
  const config = CONFIGS[host];
  const path = pathFor(config, target);
  const before = refusing(() => readJsonFile(path, config.allowsComments)) ?? EMPTY;
  const [previous] = ourHooks(before, config);
  const kept = readFlags(previous?.argv.slice(1) ?? []);
  const { name, profile = kept.profile, onError = kept.onError } = choice;
  const handler = installedPath(name, target);
  const argv = [...handlerCommand(handler, target.places), ...handlerFlags(host, { profile, onError })];
  const isClosed = (onError ?? readSettings(target.places).onError) === "block";
  const command = join(argv) + ifHandlerFails(config, isClosed);
  const after = refusing(() => withOurHook(before, config, command), `in ${path}, `);
  if (dryRun) return console.log(`Would install ${handler}\nWould add to ${path}:\n${command}`);

  await installHandler(name, target, path);
  const proof = await testAgentCall(host, argv).catch((error: Error) => {
    if (!previous) releaseHandlers(target, path);
    throw new Error(`the test call failed, so the hook was not set: ${error.message}`);
  });
  // Building the handler takes a while, and a running agent may have saved its settings meanwhile.
  const now = readJsonFile(path, config.allowsComments) ?? EMPTY;
  if (after !== now) writeJsonFile(path, withOurHook(now, config, command));
  console.log(`Installed ${handler}\nThe hook is in ${path}\nTest call: ${proof}.`);
  console.log(`Fails ${isClosed ? "closed: a command is denied" : "open: a command runs"} if the handler breaks.`);
  console.log(config.afterword ?? "Restart the agent to load it.");
}

export function uninstallFromAgent(host: AgentName, target: Target, dryRun = false): void {
  const config = CONFIGS[host];
  const path = pathFor(config, target);
  const before = refusing(() => readJsonFile(path, config.allowsComments)) ?? EMPTY;
  const after = withoutOurHooks(before, config);
  const copies = handlersOnlyUsedBy(target, path).filter((file) => existsSync(file));
  if (after !== before && !dryRun) {
    const holdsNothing = after.replace(/\s/g, "") === JSON.stringify(config.header ?? {});
    const isOurs = readReceipt(target).newFiles?.includes(path);
    if (holdsNothing && isOurs && !lstatSync(path).isSymbolicLink()) rmSync(path);
    else writeJsonFile(path, after);
  }
  if (!dryRun) releaseHandlers(target, path);
  const removed = [...(after === before ? [] : [`the hook from ${path}`]), ...copies];
  for (const what of removed) console.log(`${dryRun ? "Would remove" : "Removed"} ${what}`);
  if (removed.length === 0) console.log(`Nothing to remove: ${path} has no hook of secondlook's.`);
}
