// Settings that the terminal silently reads otherwise than their author meant.
import { readFileSync } from "node:fs";
import type { Assignment, DropIn, Layer } from "@secondlook/protocol/settings";
import { isTimeout, isTranscriptMode, type Settings } from "@secondlook/protocol/settings";
import { listFolder, readText } from "../../base/os/files.ts";
import type { Flaw } from "../report.ts";
import { where } from "./drop-in.ts";

const VALUES: Record<string, { isValid(value: string): boolean; means: string; use: string }> = {
  command_hook_on_error: {
    isValid: (value) => value === "allow" || value === "block",
    means: "allow",
    use: "allow or block, in lower case and without quotes",
  },
  command_hook_transcript: { isValid: isTranscriptMode, means: "none", use: "tail:40, full or none" },
  command_hook_timeout: { isValid: isTimeout, means: "the default", use: "whole seconds, such as 10" },
};
const KEYS = ["command_hook", ...Object.keys(VALUES)];
const MEANT_AS_SETTING = /^[\s"']*(?:(?:export +)?command[-_ ]?hook|lock *[=:].*command_hook)/i;

// A `#` inside a path, or inside quotes, is no attempt at a comment.
const hasComment = ({ key, value }: Assignment) =>
  key === "command_hook" ? /\s#/.test(value.replace(/'[^']*'|"[^"]*"/g, "")) : value.includes("#");

function valueFlaws(line: Assignment): Flaw[] {
  const rule = VALUES[line.key];
  const setting = `${where(line)}: ${line.key}=${line.value}`;
  if (hasComment(line)) {
    const effect = rule ? `, which then means ${rule.means}` : "";
    const text = `${setting} has a trailing comment. The terminal takes it as part of the value${effect}.`;
    return [{ text, fix: "move the comment to a line of its own" }];
  }
  if (line.key === "command_hook" && /^("[^"]* -[^"]*"|'[^']* -[^']*')$/.test(line.value)) {
    return [{ text: `${setting} is in quotes, so it is all taken as the program's name.`, fix: "remove the quotes" }];
  }
  if (!rule || line.value === "" || rule.isValid(line.value)) return [];
  return [{ text: `${setting} is not understood by the terminal, and means ${rule.means}.`, fix: `use ${rule.use}` }];
}

function fileFlaws({ path, ignored, assignments }: DropIn): Flaw[] {
  if (ignored === "unreadable") {
    return [{ text: `${path} cannot be read, so the terminal ignores it.`, fix: "make it a readable file" }];
  }
  if (ignored) {
    // UTF-16 has a zero beside each letter.
    const concernsHook = readFileSync(path, "latin1").replaceAll("\0", "").includes("command_hook");
    const text = `${path} is not UTF-8, so the terminal ignores all of it.`;
    return concernsHook ? [{ text, fix: "save it as UTF-8 without a byte order mark" }] : [];
  }
  const keyOnLine = new Map(assignments.map(({ line, key }) => [line, key]));
  return (readText(path) ?? "").split(/\r\n?|\n/).flatMap((content, index) => {
    const key = keyOnLine.get(index + 1) ?? "";
    if (!MEANT_AS_SETTING.test(content) || KEYS.includes(key) || key === "lock") return [];
    if (key.startsWith("\ufeff")) {
      const text = `${path} starts with a byte order mark (BOM), which spoils its first key, ${key.trim()}.`;
      return { text, fix: "save it as UTF-8 without a byte order mark" };
    }
    const text = `${path}:${index + 1}: the terminal ignores "${content.trim()}".`;
    return { text, fix: `write key=value, with one of these keys in lower case: ${KEYS.join(", ")}, lock` };
  });
}

/** Names that an editor or a file manager gives, as opposed to a backup's or a disabled file's. */
const misnamedFiles = ({ path }: Layer): Flaw[] =>
  listFolder(path)
    .filter((name) => /\.(conf(\.txt)?|cfg|ini)$/i.test(name) && !name.endsWith(".conf"))
    .map((name) => ({ text: `The terminal ignores ${path}/${name}.`, fix: "end its name in .conf, in lower case" }));

export function tuiFlaws({ tui, sources }: Settings): Flaw[] {
  const line = sources.get("tui");
  if (!tui || !line) return [];
  return [
    { text: `${where(line)}: with tui=true no typed line reaches the hook.`, fix: "click CLI, or set tui=false" },
  ];
}

export function findMistakes(layers: readonly Layer[], settings: Settings): Flaw[] {
  const inForce = new Set(
    KEYS.flatMap((key) => [settings.sources.get(key) ?? [], settings.locks.get(key) ?? []].flat()),
  );
  return [
    ...layers.flatMap(({ dropIns }) => dropIns.flatMap(fileFlaws)),
    ...(settings.hook ? [] : layers.flatMap(misnamedFiles)),
    ...[...inForce].flatMap(valueFlaws),
    ...tuiFlaws(settings),
  ];
}
