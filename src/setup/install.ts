import { existsSync } from "node:fs";
import { attempt, rethrowFault } from "../base/attempt.ts";
import { copiesNotice, removalHint } from "../guard/copies/status.ts";
import { INSTALL_HOSTS, type InstallHost, isShell, TERMINAL } from "../hosts/names.ts";
import { chooseBackend } from "../judge/backend.ts";
import { scriptsNotice } from "../judge/locality.ts";
import { loadPolicy } from "../policy/load.ts";
import { agentInstaller } from "./agents/install.ts";
import { openCodeInstaller } from "./agents/opencode.ts";
import { type HandlerName, obtainHandler } from "./executables.ts";
import { handlersOnlyUsedBy, installedPath, needsCopying, placeHandlers, releaseFiles } from "./handlers.ts";
import type { HandlerChoice, Installation, Installer } from "./installer.ts";
import { readReceipt, recordFiles, whileLocked } from "./receipt.ts";
import { describeFlaw, printResult } from "./report.ts";
import type { InstallScope } from "./scope.ts";
import { shellInstaller } from "./shells/install.ts";
import { refreshSnippets } from "./shells/snippet.ts";
import { policyOf, terminalInstaller } from "./terminal/install.ts";

async function installerFor(host: InstallHost, scope: InstallScope): Promise<Installer> {
  if (host === TERMINAL) return terminalInstaller(scope);
  if (scope.system) throw new Error(`--host ${host} sets up one user, so it cannot go with --system.`);
  if (host === "opencode") return openCodeInstaller(scope);
  return isShell(host) ? shellInstaller(host, scope) : agentInstaller(host, scope);
}

function print(...lines: (string | undefined)[]): void {
  for (const line of lines) if (line) console.log(line);
}

/** The host's own file is written last, so that an install which stops halfway points no host at a broken handler. */
async function apply({ files, test, write }: Installation, name: HandlerName, scope: InstallScope): Promise<void> {
  if (!test) {
    recordFiles(scope, files);
    return print(write());
  }
  const prove = (path: string) =>
    test(path).catch((error: Error) => {
      throw new Error(`the test call to ${path} failed, so the hook was not set: ${error.message}`);
    });
  const [source, path] = [await obtainHandler(name), installedPath(name, scope)];
  const isUpgrade = readReceipt(scope).usedBy.includes(files[0]) && existsSync(files[0]);
  // A copy that is in use is not replaced by a build that fails.
  if (existsSync(path) && needsCopying(source, path)) await prove(source);
  try {
    await placeHandlers(name, scope, files);
    refreshSnippets(scope);
    const proof = await prove(path);
    print(`Installed ${path}`, write(), proof);
  } catch (error) {
    if (!isUpgrade) releaseFiles(scope, files);
    throw error;
  }
}

/** Silent if no model can be chosen: the judge itself says why. */
async function noticeOnScripts(scope: InstallScope): Promise<string | undefined> {
  const policy = await policyOf(scope);
  return attempt(() => scriptsNotice(policy, chooseBackend(policy, process.env), process.env));
}

export function install(host: InstallHost, scope: InstallScope, choice: HandlerChoice, dryRun = false): Promise<void> {
  return whileLocked(scope, async () => {
    const installation = await (await installerFor(host, scope)).installation(choice);
    const { test, preview, notes = [], warnings = [], afterword } = installation;
    if (dryRun) print(test && `Would install ${installedPath(choice.name, scope)}`, preview);
    else await apply(installation, choice.name, scope);
    print(...notes, choice.name === "judge" ? await noticeOnScripts(scope) : undefined);
    for (const warning of warnings) printResult("warn", describeFlaw(warning));
    if (!dryRun) print(afterword, copiesNotice(await loadPolicy(scope.places, "")));
  });
}

/** A host whose settings cannot be read is left out: `doctor` reports that. */
async function hostsWithHook(scope: InstallScope): Promise<InstallHost[]> {
  const hasHook = async (host: InstallHost) => (await (await installerFor(host, scope)).removal()).items.length > 0;
  const found = await Promise.all(INSTALL_HOSTS.map((host) => hasHook(host).catch(rethrowFault)));
  return INSTALL_HOSTS.filter((_, at) => found[at]);
}

export function uninstall(host: InstallHost, scope: InstallScope, dryRun = false): Promise<void> {
  return whileLocked(scope, async () => {
    const {
      files,
      items,
      remove,
      keepsHandler,
      notes = [],
      afterword,
    } = await (await installerFor(host, scope)).removal();
    const removed = [...items, ...(keepsHandler ? [] : handlersOnlyUsedBy(scope, files[0]))];
    if (!dryRun) {
      remove();
      if (!keepsHandler) releaseFiles(scope, files);
    }
    print(...removed.map((item) => `${dryRun ? "Would remove" : "Removed"} ${item}`));
    if (removed.length === 0) print(`Nothing to remove: ${files[0]} has no hook of secondlook's.`);
    const others = (await hostsWithHook(scope)).filter((other) => other !== host);
    const stillGuarded = `Still installed for ${others.join(", ")}. To remove one: secondlook uninstall --host ${others[0]}`;
    print(...notes, others.length > 0 ? stillGuarded : removalHint(scope.places));
    if (items.length > 0 && !dryRun) print(afterword);
  });
}
