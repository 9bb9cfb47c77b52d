import { existsSync } from "node:fs";
import type { Analysis } from "../../engine/analysis.ts";
import type { Finding } from "../../engine/finding.ts";
import { isWithin } from "../../facts/paths.ts";
import type { Invocation } from "../../shell/invocation.ts";
import type { Word } from "../../shell/word.ts";
import { isUsualProgram } from "../commands.ts";
import { expandGlob } from "../expand-glob.ts";
import { followLinks, isSink } from "../paths.ts";
import { namesOf } from "../wildcard.ts";
import { brief, refusal } from "./refusal.ts";

const PRINTERS = new Set(["echo", "printf", "exit"]);
/** Their patterns and scripts often start with a slash. */
const MATCHERS = /^(sed|[gm]?awk|[ef]?grep|rg)$/;

/** The word itself, and any path attached to it: `--out=PATH`, `-oPATH`, `of=PATH`, `@PATH`, `file://PATH`. */
function pathsIn(text: string, home: string | undefined): string[] {
  const attached = [/^-[a-z]+(.+)/i, /^[^=/]*=@?(.+)/, /^@(.+)/, /^file:\/\/[^/]*(.+)/i].flatMap(
    (form) => form.exec(text)?.[1] ?? [],
  );
  return [text, ...attached.map((path) => path.replace(/^~(?=\/|$)/, () => home ?? "/"))];
}

/** The words that may name files. A listing, such as that of `find`, stands for the folders it was made from. */
function pathWords(invocation: Invocation, programNames: ReadonlySet<Word | undefined>): Word[] {
  const { program, name, args, redirects } = invocation;
  const mayBePath = (word: Word) => {
    if (programNames.has(word) || (PRINTERS.has(program) && word.kind !== "glob")) return false;
    return (
      !MATCHERS.test(program) ||
      !/^\/(?!\.\.?\/)/.test(word.text) ||
      word.kind !== "literal" ||
      existsSync(`/${namesOf(word.text)[0] ?? ""}`)
    );
  };
  const words = [...args.filter(mayBePath), ...redirects.map(({ target }) => target)];
  if (name && !isUsualProgram(invocation)) words.push(name);
  return words.flatMap((word) => {
    const [hole] = word.holes;
    if (!hole || hole.source !== word.text) return [word];
    return hole.isPipe ? [] : (hole.stream?.listing?.roots ?? [word]);
  });
}

function leaves(root: string, word: Word, cwd: string, home: string | undefined): boolean {
  if (word.kind === "unknown") return true;
  return pathsIn(word.text, home).some((path) => {
    const absolute = path.startsWith("/") ? path : `${cwd}/${path}`;
    const matches = word.kind === "glob" ? expandGlob(absolute) : [absolute];
    return !isSink(path) && (!matches || matches.some((match) => !isWithin(root, followLinks(match))));
  });
}

/** With no folder `cd` goes home, and with `-` or a stack's entry it goes where the line does not show. */
function jumpsOut(root: string, { program, args }: Invocation, home: string | undefined): boolean {
  if (!["cd", "pushd", "popd"].includes(program)) return false;
  const operand = args.find(({ text }) => !/^(--|-[LPe]+)$/.test(text))?.text;
  if (operand !== undefined) return /^[-+]\d*$/.test(operand);
  return program !== "cd" || home === undefined || !isWithin(root, followLinks(home));
}

/** The first folder or path on the line that lies outside the sandbox, or cannot be shown to lie inside. */
export function findEscape(sandbox: string, analysis: Analysis, listed: readonly Invocation[]): Finding | undefined {
  const root = followLinks(sandbox);
  const refuse = (reason: string, invocation: Invocation) =>
    refusal("sandbox", reason, invocation, `Stay inside ${sandbox}.`);
  const programNames = new Set(analysis.invocations.map(({ name }) => name));
  const mustStartInside = new Set(listed);
  const targets = new Map<Invocation, Word[]>(analysis.invocations.map((invocation) => [invocation, []]));
  for (const effect of analysis.effects) {
    if ("target" in effect && effect.target.word.kind !== "unknown")
      targets.get(effect.invocation)?.push(effect.target.word);
  }

  for (const [invocation, acted] of targets) {
    if (invocation.machine !== "local") continue;
    if (jumpsOut(root, invocation, analysis.home)) return refuse("The cd may leave the sandbox.", invocation);
    for (const cwd of [invocation.cwd, invocation.cwdIfCdFails ?? invocation.cwd]) {
      if (
        mustStartInside.has(invocation) &&
        invocation.program !== "cd" &&
        !(cwd && isWithin(root, followLinks(cwd)))
      ) {
        return refuse("It would run in a folder outside the sandbox.", invocation);
      }
      const word = [...pathWords(invocation, programNames), ...acted].find((each) =>
        leaves(root, each, cwd ?? "/", analysis.home),
      );
      if (word)
        return refuse(
          `"${brief(word.text)}" ${word.kind === "unknown" ? "may be" : "is"} outside the sandbox.`,
          invocation,
        );
    }
  }
}
