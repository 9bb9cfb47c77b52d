// A TOML file with a `[[hooks]]` table for each hook. Edits are made to the text, so that it keeps its comments.
import { parse, stringify, TomlError } from "smol-toml";
import { attempt } from "../../base/attempt.ts";
import { at, listAt } from "../../base/parsed.ts";
import { HOOK_SECONDS } from "../handlers.ts";
import { type HookFormat, isOurs, readSettingsText } from "./hooks.ts";

/** From the blank line before a table to its last setting. */
const HOOK_TABLE = /(?:^\r?\n)?^[ \t]*\[\[ *hooks *\]\].*(?:\s*^[ \t]*\w+ *=.*)+(?:\r?\n)?/gm;

const hooks: HookFormat["hooks"] = (text) =>
  listAt(parse(text), "hooks").flatMap((table) => {
    const [event, matcher, command] = [String(at(table, "event")), at(table, "matcher"), at(table, "command")];
    return isOurs(command) ? [{ event, matcher, command, path: [] }] : [];
  });

export const tomlHooks: HookFormat = {
  read(path) {
    const text = readSettingsText(path);
    try {
      parse(text);
      return text;
    } catch (error) {
      // The parser's own message quotes the file, which holds keys.
      throw error instanceof TomlError ? new Error(`${path}:${error.line} is not valid TOML`) : error;
    }
  },
  hooks,
  withoutOurs: (text) => text.replace(HOOK_TABLE, (table) => (attempt(() => hooks(table))?.length ? "" : table)),
  isEmpty: (text) => text === "",
  withHook(text, { name, tools }, command) {
    const table = stringify({ hooks: [{ event: name, matcher: tools?.join("|"), command, timeout: HOOK_SECONDS }] });
    // A list that is written on one line cannot be added to, even if it is empty.
    const rest = text.replace(/^hooks *= *\[ *\] *(?:\r?\n|$)/m, "");
    const added = `${/(?:^|\n)$/.test(rest) ? "" : "\n"}\n${table.trimEnd()}\n`;
    const result = rest + (rest.includes("\r\n") ? added.replaceAll("\n", "\r\n") : added);
    if (!attempt(() => parse(result))) throw new Error("hooks is not a list of [[hooks]] tables");
    return result;
  },
};
