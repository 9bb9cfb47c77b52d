import { readText } from "../../base/os/files.ts";
import type { ShellName } from "../../hosts/names.ts";
import { handlerCommand, installedPath } from "../handlers.ts";
import { readReceipt } from "../receipt.ts";
import { startUpLine } from "../shells/install.ts";
import { installedSnippet, snippetPath } from "../shells/snippet.ts";
import { callsInit, hasLine, loginFlaws, readStartUpFile, startUpFile } from "../shells/start-up-file.ts";
import { type Diagnosis, fail, type Patient, pass, warn } from "./check.ts";
import { checkCall, checkHandlerFile, checkModel, reinstallCommand } from "./handler.ts";

export async function checkShell(shell: ShellName, patient: Patient): Promise<Diagnosis[]> {
  const { places, env } = patient;
  if (!places.home) return [];
  const scope = { places, system: false };
  const file = await startUpFile(shell, places, env);
  const text = readStartUpFile(file);
  const [snippet, choice] = [snippetPath(shell, scope), readReceipt(scope).shells[shell]];
  const reinstall = reinstallCommand(shell, choice?.name ?? "rules");
  const flaw = (what: string) => [fail({ text: `${shell}: ${what}`, fix: `run \`${reinstall}\`` })];
  const isLoaded = hasLine(text, startUpLine(shell, scope));

  if (!choice) {
    const usesInit = callsInit(text, shell) || env.SECONDLOOK_SHELL === shell;
    if (usesInit)
      return [pass(`${shell} is guarded through \`secondlook init\`. \`${reinstall}\` would start faster.`)];
    // The line may have come with dotfiles from another machine.
    return isLoaded ? flaw(`${file} has secondlook's line, but nothing is installed for it to load.`) : [];
  }
  if (!isLoaded) return flaw(`${file} does not load ${snippet}.`);
  if (readText(snippet) !== installedSnippet(shell, choice, scope)) {
    return flaw(`${snippet} is missing, or is not this secondlook's.`);
  }
  const handler = installedPath(choice.name, scope);
  const flaws = checkHandlerFile(choice.name, handler, patient, reinstall);
  if (flaws.length > 0) return flaws;
  const argv = handlerCommand(handler, places);
  return [
    pass(`${shell} calls ${handler}, from ${file}.`),
    ...loginFlaws(shell, places).map(warn),
    ...(choice.name === "judge" ? [await checkModel(argv, patient, reinstall)] : []),
    await checkCall(argv, reinstall),
  ];
}
