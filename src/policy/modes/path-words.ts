import { existsSync } from "node:fs";
import { namesOf } from "../../base/glob.ts";
import { expandHome } from "../../base/paths.ts";
import type { Analysis } from "../../model/analysis.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { soleHole, type Word } from "../../syntax/shell/word.ts";
import { isUsualProgram } from "../commands.ts";

const PRINTERS = /^(echo|printf|exit)$/;
const MATCHERS = /^(sed|[gm]?awk|[ef]?grep|rg)$/;
/** `-oPATH`, `--out=PATH` or `of=PATH`, `@PATH`, `file://PATH`. */
const ATTACHED = [/^-[a-z]+(.+)/i, /^[^=/]*=@?(.+)/, /^@(.+)/, /^file:\/\/[^/]*(.+)/i];

/** The text itself, and any path attached to it. */
export function pathsIn(text: string, home: string | undefined): string[] {
  const attached = ATTACHED.flatMap((form) => form.exec(text)?.[1] ?? []);
  return [text, ...attached.map((path) => expandHome(path, home ?? "/"))];
}

function isText(word: Word, program: string): boolean {
  if (PRINTERS.test(program)) return word.kind !== "glob";
  // A pattern or script often starts with a slash, but not with a folder that exists.
  const mayBePattern = MATCHERS.test(program) && word.kind === "literal" && word.text.startsWith("/");
  return mayBePattern && !existsSync(`/${namesOf(word.text)[0] ?? ""}`);
}

/** A commit message may start with a slash, or come from a substitution. */
function isMessage({ program, args }: Invocation, place: number): boolean {
  const takesMessage = program === "git" && /^(commit|tag|merge|stash)$/.test(args[0]?.text ?? "");
  const option = args[place - 1]?.text ?? "";
  return takesMessage && /^(-[asq]*m|--message)$/.test(option) && args[place]?.kind !== "glob";
}

/** What `find` lists stands for the folders that it searches, and `<(...)` for no file at all. */
function behind(word: Word): readonly Word[] {
  const hole = soleHole(word);
  return hole?.isPipe ? [] : (hole?.stream?.listing?.roots ?? [word]);
}

/** For each invocation, the words that may name files, and the files that its code is known to act on. */
export function pathWords({ invocations, effects }: Analysis): Map<Invocation, Word[]> {
  const started = new Set(invocations.map(({ name }) => name));
  const wordsOf = (invocation: Invocation) => {
    const { program, name, args, redirects } = invocation;
    return [
      ...(name && !isUsualProgram(invocation) ? [name] : []),
      ...args.filter((word, place) => !started.has(word) && !isText(word, program) && !isMessage(invocation, place)),
      ...redirects.map(({ target }) => target),
    ].flatMap(behind);
  };
  const words = new Map(invocations.map((invocation) => [invocation, wordsOf(invocation)]));
  for (const effect of effects) {
    if ("target" in effect && effect.target.word.kind !== "unknown")
      words.get(effect.invocation)?.push(effect.target.word);
  }
  return words;
}
