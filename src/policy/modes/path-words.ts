import { expandHome } from "../../base/paths.ts";
import type { Analysis } from "../../model/analysis.ts";
import { ENVIRONMENT } from "../../model/shown.ts";
import { isUsualProgram } from "../../programs/complete.ts";
import { isGitMessage } from "../../programs/git/messages.ts";
import { describedCall } from "../../programs/look-up.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { soleHole, type Word } from "../../syntax/shell/word.ts";

/** `-oPATH`, `--out=PATH` or `of=PATH`, `@PATH`, `file://PATH`. */
const ATTACHED = [/^-[a-z]+(.+)/i, /^[^=/]*=@?(.+)/, /^@(.+)/, /^file:\/\/[^/]*(.+)/i];

/** The text itself, and any path attached to it. */
export function pathsIn(text: string, home: string | undefined): string[] {
  const attached = ATTACHED.flatMap((form) => form.exec(text)?.[1] ?? []);
  return [text, ...attached.map((path) => expandHome(path, home ?? "/"))];
}

/** The arguments that the program's description calls text or code, along with the options that they are attached to. */
function textArguments(invocation: Invocation): Set<Word> {
  const described = describedCall(invocation);
  if (!described) return new Set();
  const { program, call } = described;
  if (program.text === "all") return new Set(invocation.args.filter(({ kind }) => kind !== "glob"));
  const code = program.runs?.(call).flatMap((source) => (source.from === "argument" ? [source.word] : [])) ?? [];
  const words = new Set([...(program.text?.(call) ?? []), ...code]);
  for (const { word, value } of call.flags.all) if (value && words.has(value)) words.add(word);
  // A glob lists files, and an unknown value may split into more arguments.
  return new Set([...words].filter(({ kind }) => kind === "literal"));
}

/** What `find` lists stands for the folders that it searches, and `<(...)` for no file at all. */
function behind(word: Word): readonly Word[] {
  const hole = soleHole(word);
  return hole?.isPipe ? [] : (hole?.stream?.listing?.roots ?? [word]);
}

/** For each invocation, the words that may name files, and the files that its code is known to act on. */
export function pathWords({ invocations, effects, shown }: Analysis): Map<Invocation, Word[]> {
  const started = new Set(invocations.map(({ name }) => name));
  const wordsOf = (invocation: Invocation) => {
    const { name, args, redirects } = invocation;
    const text = textArguments(invocation);
    return [
      ...(name && !isUsualProgram(invocation) ? [name] : []),
      ...args.filter((word, place) => !started.has(word) && !text.has(word) && !isGitMessage(invocation, place)),
      ...redirects.map(({ target }) => target),
    ].flatMap(behind);
  };
  const words = new Map(invocations.map((invocation) => [invocation, wordsOf(invocation)]));
  // What `env` prints is no file that the line names.
  const files = shown.filter(({ target }) => !target.path?.startsWith(ENVIRONMENT));
  for (const effect of [...effects, ...files]) {
    if ("target" in effect && effect.target.word.kind !== "unknown")
      words.get(effect.invocation)?.push(effect.target.word);
  }
  return words;
}
