import { oncePer } from "../../base/memory.ts";
import { basename } from "../../base/paths.ts";
import type { Effect, Write } from "../../model/effect.ts";
import { isCore, isScratch, nameOf } from "../../model/known-paths.ts";
import type { Act, TargetChange } from "../../model/target.ts";
import { describedCall, describedReadings } from "../../programs/look-up.ts";
import { DROP_FOLDER } from "../../programs/network/machines.ts";
import { type Use, useOf } from "../../programs/targets/use.ts";
import type { DataLoss } from "../../syntax/readers/action.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";

const CHANGE_BY_LOSS: Record<DataLoss, TargetChange> = {
  "drop-database": "delete",
  "drop-table": "delete",
  "drop-column": "delete",
  "drop-object": "delete",
  truncate: "delete",
  "delete-all": "delete",
  "delete-some": "delete",
  flush: "delete",
  "update-all": "overwrite",
  "update-some": "overwrite",
  alter: "migrate",
  shutdown: "stop",
  "end-sessions": "stop",
};

/** What a command changes and where, in each way to read its unknown options. None if it is not described. */
export const usesOf = oncePer((invocation: Invocation): readonly Use[] =>
  describedReadings(invocation).flatMap(({ call }) => useOf(call.invocation) ?? []),
);

export const actOf = (invocation: Invocation): Act | undefined => usesOf(invocation).find(({ act }) => act)?.act;

export function actOfLoss(loss: DataLoss): Act {
  const change = CHANGE_BY_LOSS[loss];
  return { change, object: change === "delete" || change === "overwrite" ? "data" : undefined };
}

/** Backups, dumps, logs and downloaded packages are written under new names. */
const BYPRODUCT =
  /(?:^|\/)(?:back-?up|dump)s?\/|\.(?:bak|old|orig|back-?up|dump|log|out|gz|tgz|xz|zst|bz2|zip|tar|deb|rpm|sql|csv|pcap)\b/;
const SETTINGS_OR_CODE = /\.(?:sh|py|conf|ini|toml|ya?ml)$/;
/** No extension, or one that no settings or programs have. */
const LIKE_NOTES = /^[^.]+(?:\.(?:txt|md|tsv|lst|list|err|diff|patch|tmp))?$/;

/** We cannot look whether the file exists, so only output that is plainly being put aside is taken for new. */
function overwrites({ mode, redirected, target }: Write): boolean {
  if (mode === "empty" || mode === "edit") return true;
  const [path, name] = [nameOf(target), basename(nameOf(target))];
  if (BYPRODUCT.test(target.word.text) || (mode === "append" && /(?:^|\/)logs?\//.test(path))) return false;
  if (isCore(target) || SETTINGS_OR_CODE.test(name)) return true;
  const isPutAside =
    (redirected || mode === "append") && LIKE_NOTES.test(name) && (path === name || DROP_FOLDER.test(path));
  return !isPutAside && !/back-?up|dump/.test(target.word.text);
}

/** What an effect would be to a machine or database in production. */
export function actOfEffect(effect: Effect): Act | undefined {
  if (effect.kind === "data") return actOfLoss(effect.loss);
  if (!("target" in effect) || isScratch(effect.target)) return undefined;
  const object = effect.target.word.text;
  if (effect.kind === "delete") return effect.extent === "empty" ? undefined : { change: "delete", object };
  if (effect.kind === "unpack") return DROP_FOLDER.test(object) ? undefined : { change: "overwrite", object };
  return effect.kind === "write" && overwrites(effect) ? { change: "overwrite", object } : undefined;
}

/** `\i FILE`, `source FILE` and their kin. */
const INCLUDE = /^[ \t]*(?:\\(?:ir?|include|\.)|source|\.read)[ \t]+['"]?([^\s;'"]+)/gim;

const includedBy = (code = ""): Word[] => Array.from(code.matchAll(INCLUDE), ([, path = ""]) => literal(path));

/** Where a database client gets statements that the line does not show: a file, or undefined for another program. */
export function unseenStatements(invocation: Invocation): (Word | undefined)[] {
  const { stdin } = invocation;
  const described = describedCall(invocation);
  return (described?.program.runs?.(described.call) ?? []).flatMap((source): readonly (Word | undefined)[] => {
    if (source.language !== "sql" || source.losesNoData) return [];
    if (source.from === "argument") return includedBy(source.word.text);
    if (source.from === "file" && source.word.text !== "-") return [source.word];
    return stdin && stdin.text === undefined ? (stdin.files ?? [undefined]) : includedBy(stdin?.text);
  });
}
