import { basename, fileKey, isInside } from "../base/paths.ts";
import { namesShell } from "../base/shells.ts";
import type { Collector } from "../model/collector.ts";
import type { Run } from "../model/effect.ts";
import type { CodeSource } from "../model/program.ts";
import { describedCall } from "../programs/look-up.ts";
import { readCode } from "../syntax/readers/read.ts";
import type { Knowledge } from "../syntax/shell/frame.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Launch } from "../syntax/shell/launch.ts";
import { contentOf, isUntrusted } from "../syntax/shell/streams.ts";
import { type Stream, soleHole, type Word } from "../syntax/shell/word.ts";
import { applyActions } from "./actions.ts";
import { type ScriptFile, scriptFileOf } from "./script-files.ts";

/** An archive's content is not known. In a folder that has other files too, only an installer is taken to be from it. */
function cameWithDownload(path: string, { unpacked, files, budget }: Knowledge): boolean {
  if (unpacked.size === 0 || files.has(path)) return false;
  budget.spendWords(unpacked.size);
  const isInstaller = /^(?:install|setup|bootstrap)/i.test(basename(path));
  const isScript = /\.(?:(?:ba)?sh|py|pl|rb|js)$/.test(path);
  return [...unpacked].some(
    ([folder, isOwn]) => (folder === "." || isInside(path, folder)) && (isInstaller || (isOwn && isScript)),
  );
}

function streamOf(source: CodeSource, { invocation, around }: Collector): Stream | undefined {
  if (source.from === "stdin") return invocation.stdin;
  if (source.origin) return { origin: source.origin };
  if (source.from === "file") {
    const isUnpacked = cameWithDownload(fileKey(source.word.marked, invocation.cwd), around);
    return isUnpacked ? { origin: "download" } : contentOf(source.word, invocation.cwd, around);
  }
  return { origin: "typed", text: source.word.marked };
}

/** Why code that the line does not spell out deserves a look, if it does. */
function doubtAbout(stream: Stream, { language, from, isSourced }: CodeSource): Run["origin"] | undefined {
  if (["sql", "redis", "mongo", "awk"].includes(language) || stream.origin === "typed") return undefined;
  if (isUntrusted(stream.origin) || stream.origin === "unseen") return stream.origin;
  // `sh < file`, `source <(tool completion)` and fish's `tool init | source` are no more than `sh file`.
  const isPiped = language === "shell" && from === "stdin" && stream.producer !== undefined;
  return isPiped && !(isSourced && stream.origin === "program") ? stream.origin : undefined;
}

/** A word that is code, and nothing but the output of another command. */
function deriveSubstituted(word: Word, isScript: boolean, does: Collector): void {
  const { invocation } = does;
  const { stream, isItem } = soleHole(word) ?? {};
  if (stream && isUntrusted(stream.origin)) {
    does.add({ kind: "run", invocation, origin: stream.origin, fetchedBy: stream.fetchedBy });
  } else if (isItem && isScript) {
    does.add({ kind: "run", invocation, origin: "items" });
  }
}

function runCode(source: CodeSource, text: string, does: Collector, file?: ScriptFile): Launch[] {
  const { language } = file ?? source;
  const within = file?.script;
  const { args, from } = source;
  if (language === "shell" || (language === "other" && namesShell(text))) {
    const shell = source.isSourced ? "same" : undefined;
    const names = shell ? ["BASH_SOURCE"] : ["0", "BASH_SOURCE"];
    const variables = file && new Map(names.map((name) => [name, file.path]));
    return [{ script: text, args: shell ? undefined : args, shell, takesStdin: from === "stdin", within, variables }];
  }
  if (language === "other") return [];
  does.around.budget.spendText(text.length);
  const given = args?.map((word) => word.marked);
  const actions = readCode(language, text, given).filter(({ kind }) => kind !== "data" || !source.losesNoData);
  const launches = applyActions(actions, within ? does.within(within) : does);
  return launches.map((launch) => ({ ...launch, within }));
}

function follow(source: CodeSource, does: Collector): Launch[] {
  const { invocation, around } = does;
  const stream = streamOf(source, does);
  if (!stream) return [];

  const { text, fetchedBy } = stream;
  if (text !== undefined) {
    // Only a hole, perhaps with a line end behind it, is this short.
    if (text.length <= 2) deriveSubstituted(around.holes.word(text.trim()), source.from === "argument", does);
    return runCode(source, text, does);
  }
  const origin = doubtAbout(stream, source);
  const saved = source.from === "file" && !soleHole(source.word)?.isPipe;
  if (origin) does.add({ kind: "run", invocation, origin, saved, fetchedBy });

  const file = scriptFileOf(source, stream, does);
  return (file && around.budget.inScript(file.script.name, () => runCode(source, file.text, does, file))) ?? [];
}

export function codeSources(invocation: Invocation): readonly CodeSource[] {
  const described = describedCall(invocation);
  if (described?.program.runs) return described.program.runs(described.call);
  const { name, args } = invocation;
  // A URL on a line of its own runs nothing.
  return name?.text.includes("/") && !name.text.includes("://")
    ? [{ language: "other", from: "file", word: name, args }]
    : [];
}

/** Follows the code that a shell, interpreter or database client is given. */
export function deriveCode(does: Collector): Launch[] {
  const { name } = does.invocation;
  if (name) deriveSubstituted(name, false, does);
  return codeSources(does.invocation).flatMap((source) => follow(source, does));
}
