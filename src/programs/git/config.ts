import type { DiskView } from "../../base/disk.ts";
import { isUnder } from "../../base/glob.ts";
import { expandHome, foldersUpFrom, from, normalise, parentOf } from "../../base/paths.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";

// The format is that of git-config(1). It only looks like INI: quotes, escapes and repeated keys all differ.

/** In the order in which git reads them. A key's section and name are in lower case. */
export type ConfigEntries = readonly (readonly [key: string, value: string])[];

const ENTRY =
  /[#;].*|\[([\w.-]+)(?:\s+"((?:[^"\\\n]|\\.)*)")?\]|([a-z][\w-]*)[ \t]*(?:=((?:"(?:[^"\\\n]|\\[\s\S])*"|\\[\s\S]|[^"\\#;\n])*))?/gi;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", b: "\b", "\n": "" };

const decoded = (value: string) =>
  value.trim().replace(/"|\\([\s\S])/g, (_, escaped = "") => ESCAPES[escaped] ?? escaped);

export function parseConfig(text: string): ConfigEntries {
  const settings: [string, string][] = [];
  let section = "";
  for (const [, name, subsection, key, value = "true"] of text.matchAll(ENTRY)) {
    if (name) section = name.toLowerCase() + (subsection === undefined ? "" : `.${subsection.replace(/\\(.)/g, "$1")}`);
    else if (key) settings.push([`${section}.${key.toLowerCase()}`, decoded(value)]);
  }
  return settings;
}

export interface GitFolders {
  /** The top of the working tree. */
  readonly root: string;
  readonly gitFolder: string;
  readonly commonFolder: string;
}

export function foldersAround(folder: string, disk: DiskView): GitFolders | undefined {
  const root = [...foldersUpFrom(normalise(folder))].find((each) => disk.kindOf(from(each, ".git")));
  if (!root) return undefined;
  const pointer = /^gitdir: (.*)/.exec(disk.read(from(root, ".git")) ?? "")?.[1];
  const gitFolder = from(root, pointer ?? ".git");
  return {
    root,
    gitFolder,
    commonFolder: normalise(from(gitFolder, disk.read(`${gitFolder}/commondir`)?.trim() ?? ".")),
  };
}

const MOST_FILES = 20;

type Outside = Pick<Knowledge, "home" | "inherited">;

/** The system's files and the user's, wherever git's variables put them. */
function sharedFiles({ home, inherited }: Outside): string[] {
  const system = inherited("GIT_CONFIG_NOSYSTEM") ? [] : [inherited("GIT_CONFIG_SYSTEM") || "/etc/gitconfig"];
  const usual = [`${inherited("XDG_CONFIG_HOME") || `${home}/.config`}/git/config`, `${home}/.gitconfig`];
  const chosen = inherited("GIT_CONFIG_GLOBAL");
  return [...system, ...(chosen ? [chosen] : usual)];
}

/** The system's settings, the user's and the repository's, with the files that they include. */
export function readSettings(folders: GitFolders | undefined, outside: Outside, disk: DiskView): ConfigEntries {
  const { home } = outside;
  let filesRead = 0;
  function isIncluded(key: string): boolean {
    const pattern = /^includeif\.gitdir(?:\/i)?:(.*)\.path$/.exec(key)?.[1];
    if (!pattern || !folders) return key === "include.path";
    return isUnder(normalise(from("/**", expandHome(pattern, home))), folders.gitFolder);
  }
  const read = (file: string): ConfigEntries =>
    parseConfig((filesRead++ < MOST_FILES && disk.read(file)) || "").flatMap(([key, value]) =>
      isIncluded(key) ? read(from(parentOf(file), expandHome(value, home))) : [[key, value] as const],
    );
  const own = folders ? [`${folders.commonFolder}/config`, `${folders.gitFolder}/config.worktree`] : [];
  return [...sharedFiles(outside), ...own].flatMap(read);
}
