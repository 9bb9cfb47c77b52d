import { type Program, program } from "../../model/program.ts";
import { type Excerpt, textsFoundBy } from "../../model/shown.ts";
import type { Call } from "../../syntax/command.ts";
import { GNU } from "../../syntax/options.ts";
import { literal, textsOf, type Word } from "../../syntax/shell/word.ts";
import { cachesMatching } from "../files/searches.ts";
import { valuesOf } from "../operands.ts";

/** `^[A-Z_]*=`, `^[^=]+` */
function findsOnlyNames(pattern: string): boolean {
  const outsideSets = pattern.replace(/\[[^\]]{0,100}\]/g, "x").replace(/\(\?==\)$/, "=");
  return /^\^[^.=]*$|^[^.=]*=$/.test(outsideSets);
}

/** rg passes over what is hidden or ignored, unless it is told not to or a pattern asks for it. */
function namesSearched({ flags, invocation }: Call): string[] | undefined {
  const names = [...flags.values("include"), ...flags.values("glob")].map(({ text }) => text);
  const takesAll = flags.has("u", "unrestricted", "no-ignore");
  if (invocation.program === "rg") return names.length > 0 || !takesAll ? names : ["*"];
  if (!flags.has("r", "R", "recursive", "dereference-recursive")) return undefined;
  if (flags.values("exclude").some(({ text }) => /env|^\.\*$/.test(text))) return [];
  return names.length > 0 ? names : ["*"];
}

function excerptOf(call: Call, words: readonly Word[]): Excerpt | undefined {
  const { flags } = call;
  const patterns = textsOf(words);
  const summarises =
    flags.has("q", "quiet", "silent", "c", "count") ||
    flags.has("l", "L", "files", "files-with-matches", "files-without-match");
  if (summarises || (flags.has("o", "only-matching") && patterns.every(findsOnlyNames))) return undefined;
  const showsOthers =
    flags.has("v", "invert-match", "f", "A", "B", "C") || words.some(({ kind }) => kind === "unknown");
  return {
    holding: showsOthers ? undefined : textsFoundBy(patterns),
    ignoresCase: flags.has("i", "ignore-case"),
    inFolders: namesSearched(call),
  };
}

const GREP_OPTIONS =
  "e|regexp= f|file= m|max-count= A|after-context= B|before-context= C|context= include= exclude= exclude-dir=";

const patternOperand = ({ flags, operands }: Call) => (flags.has("e", "f", "files") ? [] : operands.slice(0, 1));

const GREP: Partial<Program> = {
  reads(call) {
    const files = call.operands.slice(patternOperand(call).length);
    return files.length === 0 && call.flags.has("r", "R", "recursive") && !call.invocation.stdin
      ? [literal(".")]
      : files;
  },
  shows: (call) => excerptOf(call, [...patternOperand(call), ...call.flags.values("e")]),
  text: (call) => [...patternOperand(call), ...valuesOf("e", "include", "exclude", "exclude-dir", "glob")(call)],
  prints({ flags, operands: [pattern, ...files] }, { content, filtered }) {
    if (files.length > 0 && flags.has("l", "L")) return { ...filtered, listing: { roots: files, filtered: true } };
    const uses = (...letters: string[]) => flags.all.every(({ spelling }) => letters.includes(spelling));
    if (files.length > 0 || !content?.listing || !uses("E", "F", "i", "v", "z", "Z")) return filtered;
    const names = (uses("E") && cachesMatching(pattern?.text ?? "")) || content.listing.names;
    return { ...filtered, listing: { ...content.listing, filtered: true, isNarrowed: true, names } };
  },
};

export default [
  program({
    names: ["grep", "egrep", "fgrep"],
    options: `${GREP_OPTIONS} exclude-from=`,
    style: GNU,
    ...GREP,
    onlyReads: true,
    printsNoSecrets: ({ flags, operands, invocation }) =>
      operands.length === 1 && !flags.has("e", "f", "r", "R", "recursive") && Boolean(invocation.stdin?.producer),
  }),
  program({
    names: ["rg"],
    options: `${GREP_OPTIONS} g|glob= t|type= files ignore-file= pre= hostname-bin=`,
    ...GREP,
    onlyReads: { unlessOption: ["pre", "hostname-bin"] },
  }),
];
