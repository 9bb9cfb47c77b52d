import { parseDropIn, type Settings } from "@secondlook/protocol/settings";
import { join } from "shlex";
import { readText } from "../../base/os/files.ts";
import { writeAtomically } from "../../base/os/write-atomically.ts";
import { loadPolicy } from "../../policy/load.ts";
import { handlerCommand, installedPath } from "../handlers.ts";
import type { HandlerChoice, Installation, Installer } from "../installer.ts";
import { updateReceipt } from "../receipt.ts";
import { describeFlaw, type Flaw } from "../report.ts";
import type { InstallScope } from "../scope.ts";
import { testCall } from "../test-call.ts";
import { apparmorObstacle } from "./apparmor.ts";
import { DROP_IN_NAME, defeatOf, dropInPath, dropInText, settingsOf, where } from "./drop-in.ts";
import { judgeSetup } from "./judge-settings.ts";
import { tuiFlaws } from "./mistakes.ts";
import { removal } from "./uninstall.ts";

const AFTERWORD = `Restart secure-terminal: it reads its settings at start-up.
It will now ask you to confirm recalled, pasted and Tab-completed lines itself, because no hook is sent those.`;

/** Throws if the drop-in `text` would protect nobody. Returns the flaws that would only weaken it. */
function checkObstacles(scope: InstallScope, handler: string, text: string): Flaw[] {
  const lines = parseDropIn(dropInPath(scope), text).assignments;
  const defeats = (inForce: Settings, ...keys: string[]) =>
    lines.filter(({ key }) => keys.includes(key)).flatMap((line) => defeatOf(line, inForce, !scope.system) ?? []);
  const settings = settingsOf(scope, text);
  const wantedMode = lines.find(({ key }) => key === "command_hook_on_error")?.value;
  const fatal = [
    ...defeats(settings, "command_hook"),
    ...(settings.onError === wantedMode ? [] : defeats(settings, "command_hook_on_error")),
    apparmorObstacle(handler, scope.places),
  ].filter((flaw) => flaw !== undefined);
  if (fatal.length > 0) throw new Error(["nothing was installed.", ...fatal.map(describeFlaw)].join("\n"));
  const forThisUser = settingsOf(scope, text, true);
  return [
    ...defeats(forThisUser, "command_hook", "command_hook_transcript", "command_hook_timeout"),
    ...tuiFlaws(forThisUser),
  ];
}

/** What is installed for everyone must not depend on root's own policy. */
export const policyOf = ({ places, system }: InstallScope) =>
  loadPolicy(system ? { ...places, configHome: undefined } : places, "");

async function installation(scope: InstallScope, { name, profile, onError }: HandlerChoice): Promise<Installation> {
  if (profile) throw new Error("--profile needs --host. For the terminal, set `profile` in the policy.");
  const [path, handler, before] = [dropInPath(scope), installedPath(name, scope), settingsOf(scope)];
  const mode = onError ?? before.onError;
  const judge = name === "judge" ? judgeSetup(await policyOf(scope), process.env) : undefined;
  const argvFor = (program: string) => [...handlerCommand(program, scope.places), ...(judge?.flags ?? [])];
  const text = dropInText(scope, {
    command_hook: join(argvFor(handler)),
    command_hook_on_error: mode,
    // The rules need a transcript too: it is how they tell a password from a command.
    command_hook_transcript: judge?.transcript ?? "tail:40",
    ...(judge && { command_hook_timeout: String(judge.timeout) }),
  });
  const replaced = before.sources.get("command_hook");
  const isAnothers = replaced?.value && !replaced.path.endsWith(DROP_IN_NAME);
  return {
    files: [path],
    test: async (program) => (await testCall(argvFor(program))).summary,
    preview: `Would write ${path}:\n${text.trimEnd()}`,
    write() {
      if ([mode, before.onError].includes("block")) updateReceipt(scope, { closedWindows: [] });
      if (readText(path) !== text) writeAtomically(path, text);
      return `Wrote ${path}`;
    },
    notes: [
      ...(isAnothers ? [`This takes the place of the hook in ${where(replaced)}, until you uninstall.`] : []),
      `Fails ${mode === "block" ? "closed: a line is blocked" : "open: a line runs"} if the handler breaks.`,
    ],
    warnings: [...checkObstacles(scope, handler, text), ...(judge?.warning ? [{ text: judge.warning }] : [])],
    afterword: AFTERWORD,
  };
}

export const terminalInstaller = (scope: InstallScope): Installer => ({
  installation: (choice) => installation(scope, choice),
  removal: () => removal(scope),
});
