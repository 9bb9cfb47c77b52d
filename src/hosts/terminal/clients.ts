// The words of the interpreter or database client that reads a line, from /proc or from the screen.
import { split } from "shlex";
import { attempt } from "../../base/attempt.ts";
import { procText } from "../../base/os/processes.ts";
import { basename } from "../../base/paths.ts";
import { readAddress } from "../../programs/targets/addresses.ts";
import { UNKNOWN_CHOICE } from "../../programs/targets/naming.ts";
import type { Reader } from "./readers.ts";
import { entryOf, type ScreenEntry } from "./screen.ts";
import { commandsIn, type Statement } from "./statement.ts";
import type { Tabs } from "./tabs.ts";

/** `python3.12` is python. */
export const starts = (words: readonly string[], { names }: Reader): boolean =>
  words.some((word) => names.includes(basename(word)) || names.includes(basename(word).replace(/[\d.]+$/, "")));

const DISPOSABLE = /_test\b|:memory:/;

/** A variable such as `$PROD_URL` at least tells by its name. */
const serverAmong = (args: readonly string[]) =>
  args
    .map((word, at) => (args[at - 1] === "--host" || (at === 0 && word[0] === "$") ? word : readAddress(word)?.host))
    .find(Boolean);

function wordsOf(command: ScreenEntry | undefined): string[] {
  // Of `cd app && psql shop`, the last command.
  const last = command?.text.replace(/^.*(?:&&|;) (?=[^'"]*$)/, "") ?? "";
  return attempt(() => split(last)) ?? [];
}

/** The command lines that may have started what is running: each tab's, and the last one typed to a shell. */
export const launchersOf = ({ matching }: Tabs, commands: readonly ScreenEntry[]): (readonly string[])[] => [
  ...matching.map(({ words }) => words),
  wordsOf(commands.at(-1)),
];

/** The tab's own words if only one tab can be meant, else those on the screen. */
function launcherOf(reader: Reader, launchers: readonly (readonly string[])[]): readonly string[] {
  const candidates = launchers.filter((words) => starts(words, reader));
  const typed = candidates.at(-1) === launchers.at(-1) ? candidates.pop() : undefined;
  const isOneTab = new Set(candidates.map((words) => words.join(" "))).size === 1;
  const words = (isOneTab ? candidates[0] : typed) ?? reader.names.slice(0, 1);
  return words[0]?.includes("=") ? ["env", ...words] : words;
}

/**
 * The database that `USE` or `.open` has moved to, where the prompt does not show it. A statement on the screen may be
 * mere output, and an earlier one may have scrolled away, so neither leaves the database disposable.
 */
function databaseOnScreen(reader: Reader, words: readonly string[], above: readonly string[]): string | undefined {
  const { switches, greeting } = reader.client ?? {};
  if (!switches) return undefined;
  const start = above.findLastIndex((line) => greeting?.test(line) || commandsIn([line], "").length > 0);
  const statements = above.slice(start + 1).map((line) => entryOf(line, reader.prompt)?.text ?? "");
  const chosen = statements.map((text) => switches.exec(text)?.[1]).findLast(Boolean);
  if (chosen) return DISPOSABLE.test(chosen) ? UNKNOWN_CHOICE : chosen;
  const mayBeDisposable =
    words.some((word) => DISPOSABLE.test(word)) || words.slice(1).every((word) => word[0] === "-");
  return start < 0 && mayBeDisposable ? UNKNOWN_CHOICE : undefined;
}

/** Any other environment is passed over, since text on the screen must not excuse a line. */
function consoleWords({ console }: Reader, rows: readonly string[], launched: readonly string[]): string[] | undefined {
  const shown = rows.map((row) => console?.environment.exec(row)?.slice(1).join("")).findLast(Boolean);
  // The greeting may have scrolled away.
  const isProduction = shown?.startsWith("prod") ?? launched.some((word) => /(?:^|=)production$/.test(word));
  return console && isProduction ? [...console.inProduction] : undefined;
}

/** A command line that would start the client as it is now. `above` is the screen above its prompt. */
export function clientWords(
  reader: Reader,
  { prompt, above }: Pick<Statement, "prompt" | "above">,
  launchers: readonly (readonly string[])[],
): string[] {
  const { names, client } = reader;
  // An interpreter's arguments would name a script, which has since started the prompt.
  if (!client) return consoleWords(reader, [...above, prompt], launchers.flat()) ?? names.slice(0, 1);
  const words = launcherOf(reader, launchers);
  const afterName = words.findIndex((word) => starts([word], reader)) + 1;
  const shown = reader.prompt.exec(prompt)?.groups ?? {};
  const database = shown.database ?? databaseOnScreen(reader, words, above);
  // Another database takes the place of a whole address.
  const server = shown.server ?? (database && serverAmong(words.slice(afterName)));
  const atServer = server && client.server ? [client.server, server] : [];
  if (!database) return [...words, ...atServer];
  if (client.database) return [...words, ...atServer, client.database, database];
  return [...words.slice(0, afterName), ...atServer, database];
}

/** What a local client was started with, such as PGHOST, if only one tab runs it. */
export function variablesOfClient(reader: Reader, { matching }: Tabs): Record<string, string> | undefined {
  const [tab, other] = matching.filter(({ words }) => starts(words.slice(0, 1), reader));
  if (!reader.client || !tab || other) return undefined;
  return Object.fromEntries(
    procText(`${tab.pid}/environ`)
      .split("\0")
      .map((pair) => pair.split(/=(.*)/s, 2)),
  );
}
