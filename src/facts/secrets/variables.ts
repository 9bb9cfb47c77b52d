import { isSecretSetting, settingsIn } from "../../base/secrets/settings.ts";
import { nameOf } from "../../model/known-paths.ts";
import { ENVIRONMENT, type Excerpt, type Shown } from "../../model/shown.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { filesWithin } from "../../syntax/shell/word.ts";
import { commandsBefore } from "../earlier.ts";
import { expand } from "../expand.ts";
import { type Inquiry, isLocal } from "../inquiry.ts";
import { type Probe, textOf } from "../probe.ts";

const MOST_BYTES = 2 ** 16;

/** Whether a line gets through a filter. */
export function picks({ holding, ignoresCase }: Excerpt, line: string): boolean {
  const fold = (text: string) => (ignoresCase ? text.toLowerCase() : text);
  return holding?.some((text) => fold(line).includes(fold(text))) ?? true;
}

/** The lines that `source .env` or `export $(cat .env)` turns into variables. */
function linesLoadedBy({ program, args, cwd = "/" }: Invocation, probe: Probe): string[] {
  const sourced = program === "source" || program === "." ? args.slice(0, 1) : [];
  const files = program === "export" ? (filesWithin(args) ?? []) : sourced;
  return files
    .flatMap((file) => expand(probe, file, cwd))
    .flatMap((path) => textOf(probe, probe.realPath(path) ?? path, MOST_BYTES).split("\n"));
}

/** The names of the variables with secret values that `env`, `printenv` or `echo` prints. */
export function secretVariablesIn({ target, invocation, excerpts }: Shown, { analysis, probe }: Inquiry): string[] {
  if (!isLocal(invocation)) return [];
  const wanted = nameOf(target).slice(ENVIRONMENT.length + 1);
  const inherited = Object.entries(analysis.variables ?? {}).map(([name, value]) => `${name}=${value ?? ""}`);
  const loaded = commandsBefore(invocation, analysis).flatMap((earlier) => linesLoadedBy(earlier, probe));
  return [...inherited, ...loaded].flatMap((line) => {
    const name = /^(?:\s*export)?\s*(\w+)=/.exec(line)?.[1];
    const isShown = name && (!wanted || name === wanted) && excerpts.every((excerpt) => picks(excerpt, line));
    return isShown && settingsIn(line).some(isSecretSetting) ? name : [];
  });
}
