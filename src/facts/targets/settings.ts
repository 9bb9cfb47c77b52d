import { expandHome, resolvePath } from "../../base/paths.ts";
import type { Analysis } from "../../model/analysis.ts";
import type { ToolSettings } from "../../model/target.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { revealed, type Word } from "../../syntax/shell/word.ts";
import { changersBefore } from "../earlier.ts";
import { environmentOf } from "./environment.ts";
import type { SettingsFiles } from "./files.ts";

/** What a command is sure to see or, when guessing, what it probably sees. */
export async function toolSettingsOf(
  invocation: Invocation,
  analysis: Analysis,
  files: SettingsFiles,
  isGuessing: boolean,
): Promise<ToolSettings> {
  const { home } = analysis;
  const { earlier, variable, isKnown } = await environmentOf(invocation, analysis, files, isGuessing);
  // Any variable that we have not seen could point the tool at other files.
  const readsFiles = invocation.machine === "local" && (isGuessing || isKnown);
  const place = (path: string) => (readsFiles ? resolvePath(expandHome(path, home), invocation.cwd) : undefined);
  const isRewritten = (path: string) =>
    analysis.effects.some(
      (effect) => effect.kind === "write" && effect.target.path === path && earlier.includes(effect.invocation),
    );
  function reading<Content>(path: string, read: (path: string) => Content): Content | undefined {
    const absolute = place(path);
    return absolute && (isGuessing || !isRewritten(absolute)) ? read(absolute) : undefined;
  }
  return {
    home,
    earlier,
    isGuessing,
    variable,
    spell: (word?: Word) =>
      word?.kind === "unknown"
        ? revealed(word)?.replace(/\$\{?(\w+)\}?/g, (whole, name) => variable(name) ?? whole)
        : word?.text,
    text: (path) => reading(path, (absolute) => files.text(absolute)),
    filesMatching: (pattern) => reading(pattern, (absolute) => files.matching(absolute)) ?? [],
    isAbsent: (path) =>
      isKnown &&
      !invocation.elevated &&
      changersBefore(invocation, analysis).length === 0 &&
      reading(path, (absolute) => files.isAbsent(absolute)) === true,
    parsed: async (path, format) => reading(path, (absolute) => files.parsed(absolute, format)),
    digest: async (algorithm, text) => (await import("node:crypto")).createHash(algorithm).update(text).digest("hex"),
  };
}
