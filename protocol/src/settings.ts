import { type Assignment, type Layer, type Location, readLayers } from "./drop-ins.ts";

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
