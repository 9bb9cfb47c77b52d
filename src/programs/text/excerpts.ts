// Which part of its input a filter prints. Undefined where that is no setting's value: a count, or only the names.
import type { Program } from "../../model/program.ts";
import { textsFoundBy } from "../../model/shown.ts";
import type { Call } from "../../syntax/command.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { textsOf } from "../../syntax/shell/word.ts";

type Shows = NonNullable<Program["shows"]>;

export const showsAll: Shows = () => ({});

export const showsUnless =
  (hides: (call: Call) => boolean): Shows =>
  (call) =>
    hides(call) ? undefined : {};

/** Whether the option makes a line's first field the name of a setting. */
export const splitsAtEquals = ({ flags }: Call, option: string): boolean =>
  flags.values(option).some(({ text }) => ["=", ":"].includes(text));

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

export function grepExcerpt(call: Call, words: readonly Word[]): ReturnType<Shows> {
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

/** `s/=.*\/=hidden/` */
const MASKS_VALUES = /[=:]\\?\)?(?:\\s\*| \*)?\.(?:\*|\\?\+)/;

export function sedExcerpt({ flags }: Call, scripts: readonly Word[]): ReturnType<Shows> {
  const script = textsOf(scripts).join("\n");
  if (flags.has("i") || MASKS_VALUES.test(script)) return undefined;
  const pattern = flags.has("quiet") ? /^\/([^/]*)\/p$/.exec(script)?.[1] : undefined;
  return { holding: pattern ? textsFoundBy([pattern]) : undefined };
}
