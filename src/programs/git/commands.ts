import { startsWithHole } from "../../base/markers.ts";
import { from } from "../../base/paths.ts";
import type { Call } from "../../syntax/command.ts";
import { LEADING, parseOptions } from "../../syntax/options.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import type { Word } from "../../syntax/shell/word.ts";

export const GIT_OPTIONS = "C= c= git-dir= work-tree= namespace= config-env= super-prefix= attr-source=";

/** The folders that `-C` leads through. */
const foldersGiven = ({ args }: Invocation): Word[] => parseOptions(args, GIT_OPTIONS, LEADING).flags.values("C");

/** A path as git takes it, in marked form: from where its `-C` options lead. */
export const seenByGit = (invocation: Invocation, path = "."): string =>
  [...foldersGiven(invocation).map(({ marked }) => marked), path].reduce((folder, next) =>
    startsWithHole(next) ? next : from(folder, next),
  );

/** The absolute folder that git runs in, if the line shows it. */
export function folderOf(invocation: Invocation): string | undefined {
  const folder = from(invocation.cwd ?? "?", seenByGit(invocation));
  return folder.startsWith("/") && foldersGiven(invocation).every(({ kind }) => kind === "literal")
    ? folder
    : undefined;
}

/** The repository's folders, where options put them somewhere else than git would look. */
export const redirectionsOf = ({ args }: Invocation): Word[] =>
  parseOptions(args, GIT_OPTIONS, LEADING).flags.values("work-tree", "git-dir");

/** Whether a setting like this is given with `-c`. */
export const hasSetting = ({ globals }: Call, setting: RegExp): boolean =>
  globals.values("c").some(({ text }) => setting.test(text));

// These bear only on how git talks to its user.
const OUTPUT_OPTIONS = ["C", "P", "no-pager", "no-optional-locks"];
const OUTPUT_SETTINGS = ["color.", "advice.", "pager.", "user.", "core.pager=", "core.editor="];
const OUTPUT_VARIABLES = ["GIT_PAGER", "GIT_EDITOR", "GIT_TERMINAL_PROMPT", "GIT_OPTIONAL_LOCKS"];

/** Whether the line gives git settings or variables of its own, which a look-up does not have. */
export function hasOtherSettings({ args, assignments }: Invocation): boolean {
  const { flags } = parseOptions(args, GIT_OPTIONS, LEADING);
  const variables = [...assignments.keys()].filter((name) => name.startsWith("GIT_") || name === "HOME");
  return (
    variables.some((name) => !OUTPUT_VARIABLES.includes(name)) ||
    flags.all.some(({ spelling }) => spelling !== "c" && !OUTPUT_OPTIONS.includes(spelling)) ||
    flags.values("c").some(({ text }) => !OUTPUT_SETTINGS.some((start) => text.startsWith(start)))
  );
}
