import { existsSync, rmSync } from "node:fs";
import type { FailMode } from "@secondlook/protocol/settings";
import { parseDropIn } from "@secondlook/protocol/settings";
import { join as joinWords } from "shlex";
import { readText } from "../../base/os/files.ts";
import { writeAtomically } from "../../base/os/write-atomically.ts";
import { type JudgeSetup, judgeSetup } from "../../judge/setup.ts";
import { loadPolicy } from "../../policy/load.ts";
import { type HandlerName, obtainHandler } from "../executables.ts";
import { handlersOnlyUsedBy, installHandler, releaseHandlers } from "../handlers.ts";
import { describe, type Problem, printProblem } from "../report.ts";
import { handlerCommand, installedPath, type Target } from "../target.ts";
import { apparmorObstacle } from "./apparmor.ts";
import { addedLines, DROP_IN_NAME, defeatOf, dropInPath, dropInText, settingsOf, where } from "./drop-in.ts";
import { tuiProblems } from "./mistakes.ts";
import { describeCall, type TestCall, testCall } from "./test-call.ts";

export interface Installation {
  readonly name: HandlerName;
  /** If absent, a deployment that fails closed stays so. */
  readonly onError?: FailMode;
  readonly dryRun?: boolean;
}

// The rules need a transcript too: it is how a password prompt is told from a line that a profile would refuse.
const RULES_SETUP: Omit<JudgeSetup, "timeout"> = { flags: [], transcript: "tail:40" };

const AFTERWORD = `Restart secure-terminal: it reads its settings at start-up.
It will now ask you to confirm recalled, pasted and Tab-completed lines itself, because no hook is sent those.`;

/** Throws if the drop-in `text` would protect nobody, and returns what would only blunt it. */
function checkObstacles(target: Target, name: HandlerName, text: string): Problem[] {
  const lines = parseDropIn(dropInPath(target), text).assignments.filter(({ key }) => key.startsWith("command_hook"));
  const settings = settingsOf(target, text);
  const defeats = (keys: RegExp, inForce = settings) =>
    lines.filter(({ key }) => keys.test(key)).flatMap((line) => defeatOf(line, inForce, !target.system) ?? []);
  const wantedMode = lines.find(({ key }) => key === "command_hook_on_error")?.value;
  const fatal = [
    ...defeats(settings.onError === wantedMode ? /hook$/ : /hook$|on_error/),
    ...[apparmorObstacle(installedPath(name, target), target.places) ?? []].flat(),
  ];
  if (fatal.length > 0) throw new Error(["nothing was installed.", ...fatal.map(describe)].join("\n"));
  const forThisUser = settingsOf(target, text, true);
  return [...defeats(/hook$|transcript|timeout/, forThisUser), ...tuiProblems(forThisUser)];
}

/** What is installed for everyone must not depend on root's own policy. */
const policyOf = ({ places, system }: Target) => loadPolicy(system ? { ...places, configHome: undefined } : places, "");

async function prove(argv: readonly string[]): Promise<TestCall> {
  const call = await testCall(argv);
  if (call.error) throw new Error(`the test call to ${argv[0]} failed, so the hook was not set: ${call.error}`);
  return call;
}

/** The drop-in comes last, so that the terminal is never pointed at a handler that does not work. */
async function apply(target: Target, name: HandlerName, argv: readonly string[], text: string): Promise<TestCall> {
  const path = dropInPath(target);
  const isUpgrade = existsSync(path);
  if (isUpgrade) await prove(argv.with(0, await obtainHandler(name)));
  await installHandler(name, target, path);
  try {
    const call = await prove(argv);
    if (readText(path) !== text) writeAtomically(path, text);
    return call;
  } catch (error) {
    if (!isUpgrade) releaseHandlers(target, path);
    throw error;
  }
}

export async function installInTerminal(target: Target, { name, onError, dryRun }: Installation): Promise<void> {
  const before = settingsOf(target);
  const mode = onError ?? before.onError;
  const judge = name === "judge" ? judgeSetup(await policyOf(target), process.env) : undefined;
  const { flags, transcript } = judge ?? RULES_SETUP;
  const handler = installedPath(name, target);
  const argv = [...handlerCommand(handler, target.places), ...flags];
  const text = dropInText(target, {
    command_hook: joinWords(argv),
    command_hook_on_error: mode,
    command_hook_transcript: transcript,
    ...(judge && { command_hook_timeout: String(judge.timeout) }),
  });
  const warnings = checkObstacles(target, name, text);
  if (judge?.warning) warnings.push({ text: judge.warning });
  if (dryRun) {
    console.log(`Would install ${handler}\nWould write ${dropInPath(target)}:\n${text.trimEnd()}`);
  } else {
    const call = await apply(target, name, argv, text);
    console.log(`Installed ${handler}\nWrote ${dropInPath(target)}`);
    console.log(describeCall(call));
  }
  const replaced = before.sources.get("command_hook");
  if (replaced?.value && !replaced.path.endsWith(DROP_IN_NAME)) {
    console.log(`This takes the place of the hook in ${where(replaced)}, until you uninstall.`);
  }
  console.log(`Fails ${mode === "block" ? "closed: a line is blocked" : "open: a line runs"} if the handler breaks.`);
  for (const warning of warnings) printProblem("warn", warning);
  if (!dryRun) console.log(AFTERWORD);
}

export function uninstallFromTerminal(target: Target, dryRun = false): void {
  const path = dropInPath(target);
  const kept = addedLines(target);
  const files = [path, ...handlersOnlyUsedBy(target, path)].filter((file) => existsSync(file));
  if (!dryRun) {
    if (kept.length > 0) writeAtomically(path, `${kept.join("\n")}\n`);
    else rmSync(path, { force: true });
    releaseHandlers(target, path);
  }
  for (const file of files) {
    const what = file === path && kept.length > 0 ? `the hook from ${file}, keeping its other settings` : file;
    console.log(`${dryRun ? "Would remove" : "Removed"} ${what}`);
  }
  if (files.length === 0) console.log(`Nothing to remove: there is no ${path}`);
  else if (!dryRun) console.log("Restart secure-terminal: open windows still call the hook that they started with.");
  if (!target.system && existsSync(dropInPath({ ...target, system: true }))) {
    console.log("The install for all users stays. `sudo secondlook uninstall --system` removes it.");
  }
}
