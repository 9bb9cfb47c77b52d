import { type Assignment, type Layer, readLayers, resolveSettings, type Settings } from "@secondlook/protocol/settings";
import { split } from "shlex";
import { attempt } from "../../base/attempt.ts";
import { findProgram, isProgram } from "../../base/os/programs.ts";
import { handlerNameOf } from "../executables.ts";
import { apparmorObstacle } from "../terminal/apparmor.ts";
import { DROP_IN_NAME, defeatOf, where } from "../terminal/drop-in.ts";
import { findMistakes } from "../terminal/mistakes.ts";
import { type Diagnosis, fail, type Patient, pass, warn } from "./check.ts";
import { checkCall, checkHandlerFile, checkModel } from "./handler.ts";
import { tryChildren } from "./trials.ts";

const INSTALL = "run `secondlook install`";

const namesUs = ({ key, value }: Assignment) => key === "command_hook" && /secondlook-(rules|judge)/.test(value);
const failsClosed = ({ key, value }: Assignment) => key === "command_hook_on_error" && value === "block";

/** The settings that would protect the user, but that a lock or a later setting overrides. */
function checkDefeats(layers: readonly Layer[], settings: Settings): Diagnosis[] {
  const hook = settings.sources.get("command_hook");
  const isCalled = hook !== undefined && namesUs(hook);
  const isOursInForce = settings.sources.get("command_hook_on_error")?.path.endsWith(DROP_IN_NAME);
  return layers.flatMap(({ scope, dropIns }) =>
    dropIns
      .flatMap(({ assignments }) => assignments.filter((line) => failsClosed(line) || (namesUs(line) && !isCalled)))
      .flatMap((line) => {
        const defeat = defeatOf(line, settings, scope === "user");
        if (!defeat) return [];
        // Someone may have chosen this with --fail-open.
        if (failsClosed(line) && isOursInForce) return warn({ ...defeat, fix: "install again with --fail-closed" });
        return fail(defeat);
      }),
  );
}

async function checkHook(hook: Assignment, settings: Settings, patient: Patient): Promise<Diagnosis[]> {
  const { places, env } = patient;
  const argv = attempt(() => split(hook.value));
  if (!argv) return [fail({ text: `${where(hook)}: command_hook has an unclosed quote.`, fix: "close it" })];
  const [program = "", ours = ""] = [argv[0], argv.find(handlerNameOf)];
  const name = handlerNameOf(ours);
  if (!name) return [fail({ text: `${where(hook)}: command_hook is ${hook.value}, not secondlook.`, fix: INSTALL })];

  const isUsers = places.configHome !== undefined && hook.path.startsWith(places.configHome);
  const install = isUsers ? "secondlook install" : "sudo secondlook install --system";
  const reinstall = name === "judge" ? `${install} --judge` : install;
  if (/^[~$]/.test(ours)) {
    const text = `${where(hook)}: the terminal expands neither ~ nor variables, so it cannot start ${ours}.`;
    return [fail({ text, fix: `write the full path, or run \`${reinstall}\`` })];
  }

  const locate = (word: string) => (word.includes("/") ? word : (findProgram(word, env) ?? word));
  const results = [
    pass(`secure-terminal calls ${ours}, and fails ${settings.onError === "block" ? "closed" : "open"}.`),
  ];
  if (!ours.startsWith("/")) {
    const text = `${where(hook)}: ${ours} is found only if the desktop session's PATH and folder are like this shell's.`;
    results.push(warn({ text, fix: `write the full path, or run \`${reinstall}\`` }));
  }
  if (settings.transcript === "none") {
    const text =
      name === "judge"
        ? "The judge gets no transcript, so it cannot see what a line refers to."
        : "The handler gets no transcript, so a profile or mode would refuse your passwords too.";
    results.push(warn({ text, fix: "set command_hook_transcript=tail:40" }));
  }
  if (name === "judge") results.push(await checkModel(argv, patient, reinstall));
  const obstacle = apparmorObstacle(locate(program), places);
  if (obstacle) results.push(fail(obstacle));
  results.push(...checkHandlerFile(name, locate(ours), patient, reinstall));
  const call = await checkCall(argv, reinstall, settings.timeout);
  // A handler that does not answer, or has no model to ask, would only fail the trials as well.
  const isWorking = [...results, call].every(({ status }) => status !== "fail");
  return [...results, call, ...(isWorking ? await tryChildren(argv, name, settings.timeout, patient) : [])];
}

export async function checkTerminal(patient: Patient): Promise<Diagnosis[]> {
  const layers = readLayers(patient.places);
  if (layers.every(({ dropIns }) => dropIns.length === 0) && !isProgram("secure-terminal", patient.env)) return [];

  const settings = resolveSettings(layers);
  const hook = settings.sources.get("command_hook");
  const defeats = checkDefeats(layers, settings);
  const flaws = [...findMistakes(layers, settings).map(fail), ...defeats];
  if (hook?.value) return [...flaws, ...(await checkHook(hook, settings, patient))];
  const text = "command_hook is not set, so secure-terminal checks nothing.";
  return [...flaws, fail({ text, fix: flaws.length > 0 ? `mend the above, then ${INSTALL}` : INSTALL })];
}
