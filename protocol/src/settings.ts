// secure-terminal's settings files, read with all of its quirks: what it ignores is ignored here.
import { readdirSync, readFileSync } from "node:fs";

export interface Assignment {
  readonly key: string;
  readonly value: string;
  readonly path: string;
  readonly line: number;
}

export interface DropIn {
  readonly path: string;
  readonly assignments: readonly Assignment[];
  /** Why the terminal ignores the whole file. */
  readonly ignored?: "not UTF-8" | "unreadable";
}

export interface Folder {
  readonly path: string;
  readonly scope: "system" | "user";
}

export interface Layer extends Folder {
  readonly dropIns: readonly DropIn[];
}

export interface Location {
  /** The user's `~/.config`. */
  readonly configHome: string | undefined;
  /** Put in front of `/etc` and `/usr`. */
  readonly systemRoot?: string;
}

/** Lowest precedence first. */
export function settingsFolders({ configHome, systemRoot = "" }: Location): Folder[] {
  const system = ["/usr/lib", "/etc", "/usr/local/etc"].map(
    (parent): Folder => ({ path: `${systemRoot}${parent}/secure-terminal.d`, scope: "system" }),
  );
  return configHome ? [...system, { path: `${configHome}/secure-terminal.d`, scope: "user" }] : system;
}

// Unlike trim(), the terminal leaves a byte order mark in place.
function strip(text: string): string {
  const isKept = (character: string) => character === "\ufeff" || character.trim() !== "";
  const characters = [...text];
  return characters.slice(characters.findIndex(isKept), characters.findLastIndex(isKept) + 1).join("");
}

export function parseDropIn(path: string, text: string): DropIn {
  const assignments = text.split(/\r\n?|\n/).flatMap((content, index) => {
    const equals = content.indexOf("=");
    const key = strip(content.slice(0, equals));
    if (equals < 0 || key === "" || key.startsWith("#")) return [];
    return [{ key, value: strip(content.slice(equals + 1)), path, line: index + 1 }];
  });
  return { path, assignments };
}

export function readDropIn(path: string): DropIn {
  try {
    return parseDropIn(path, new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(path)));
  } catch (error) {
    const { code, errno } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    return { path, assignments: [], ignored: errno ? "unreadable" : "not UTF-8" };
  }
}

function listDropIns(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => name.endsWith(".conf") && !name.startsWith("."));
    return names.sort().map((name) => `${folder}/${name}`);
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code) throw error;
    return [];
  }
}

export const readLayers = (location: Location): Layer[] =>
  settingsFolders(location).map((folder) => ({ ...folder, dropIns: listDropIns(folder.path).map(readDropIn) }));

export type FailMode = "allow" | "block";
export type TranscriptMode = "none" | "full" | `tail:${number}`;

export interface Settings {
  /** The handler's command line. Absent when the hook is off. */
  readonly hook: string | undefined;
  /** Seconds for each call. */
  readonly timeout: number;
  readonly onError: FailMode;
  readonly transcript: TranscriptMode;
  /** In TUI mode no typed line reaches the hook. */
  readonly tui: boolean;
  /** For each key, the line that is in force. */
  readonly sources: ReadonlyMap<string, Assignment>;
  /** For each locked key, the `lock=` line that voids the user's value. */
  readonly locks: ReadonlyMap<string, Assignment>;
}

export const DEFAULT_TIMEOUT = 10;

export const isTimeout = (value: string): boolean => /^\+?\d+$/.test(value) && Number(value) > 0;
export const isTranscriptMode = (value: string): value is TranscriptMode => /^(none|full|tail:\d+)$/.test(value);

export function resolveSettings(layers: readonly Layer[]): Settings {
  const sources = new Map<string, Assignment>();
  const locks = new Map<string, Assignment>();
  for (const { scope, dropIns } of layers) {
    const assignments = dropIns.flatMap((dropIn) => dropIn.assignments);
    for (const assignment of assignments) {
      if (scope === "system" || !locks.has(assignment.key)) sources.set(assignment.key, assignment);
    }
    const lock = assignments.findLast(({ key }) => key === "lock");
    if (lock && scope === "system") for (const key of lock.value.split(/[,\s]+/)) locks.set(key, lock);
  }

  const value = (key: string) => sources.get(key)?.value ?? "";
  const [timeout, transcript] = [value("command_hook_timeout"), value("command_hook_transcript")];
  return {
    hook: value("command_hook") || undefined,
    timeout: isTimeout(timeout) ? Number(timeout) : DEFAULT_TIMEOUT,
    onError: value("command_hook_on_error") === "block" ? "block" : "allow",
    transcript: isTranscriptMode(transcript) ? transcript : "none",
    tui: value("tui") === "true",
    sources,
    locks,
  };
}

function ownLocation(): Location {
  const { XDG_CONFIG_HOME, HOME } = process.env;
  return { configHome: XDG_CONFIG_HOME || (HOME && `${HOME}/.config`) };
}

/** The hook's settings as a terminal started now would see them. Never throws. */
export const readSettings = (location: Location = ownLocation()): Settings => resolveSettings(readLayers(location));
