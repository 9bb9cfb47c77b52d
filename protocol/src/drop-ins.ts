// secure-terminal's settings files, read with all of its quirks: what it ignores is ignored here.
import { nodeFs } from "./node-fs.ts";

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
    return parseDropIn(
      path,
      new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(nodeFs().readFileSync(path)),
    );
  } catch (error) {
    return { path, assignments: [], ignored: error instanceof TypeError ? "not UTF-8" : "unreadable" };
  }
}

function listDropIns(folder: string): string[] {
  try {
    const names = nodeFs()
      .readdirSync(folder)
      .filter((name) => name.endsWith(".conf") && !name.startsWith("."));
    return names.sort().map((name) => `${folder}/${name}`);
  } catch {
    return [];
  }
}

export const readLayers = (location: Location): Layer[] =>
  settingsFolders(location).map((folder) => ({ ...folder, dropIns: listDropIns(folder.path).map(readDropIn) }));
