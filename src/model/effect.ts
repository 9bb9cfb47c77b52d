import type { DataLoss } from "../syntax/readers/action.ts";
import type { Invocation, Script } from "../syntax/shell/invocation.ts";
import type { Span, Word } from "../syntax/shell/word.ts";
import type { Work } from "./work.ts";

export type Zone =
  /** `/` */
  | "root"
  /** `/etc`, `/usr`, `/home` and their like */
  | "system-folder"
  /** anything inside those */
  | "system"
  /** a home folder itself */
  | "home"
  /** a disk, partition or volume under `/dev` */
  | "disk"
  /** `/dev/null`, a terminal and their like */
  | "sink"
  /** `/tmp` itself */
  | "temp-folder"
  | "temp"
  /** the working tree itself */
  | "tree"
  | "in-tree"
  /** anywhere else, the inside of a home folder included */
  | "outside"
  | "unknown";

/** A path that a command acts on, placed in the file system without looking at it. */
export interface PlacedPath {
  readonly word: Word;
  /** Absolute and normalised, with any glob or hole left in; undefined when its start is unknown. */
  readonly path: string | undefined;
  readonly zone: Zone;
  /** It names everything in `path` (`dir/*`), which then has the `/*` removed. */
  readonly contents: boolean;
  /** The part of `path` below a home folder, if it is in one: `.ssh/id_rsa`. */
  readonly inHome: string | undefined;
}

interface Of<Kind extends string> {
  readonly kind: Kind;
  readonly invocation: Invocation;
  /** The file of Python, SQL or the like that the invocation runs, if it is that file's work. */
  readonly script?: Script | undefined;
}

export interface Delete extends Of<"delete"> {
  readonly target: PlacedPath;
  readonly recursive: boolean;
  /**
   * `matches`: what a search finds under the target, or with no filter `matches-all`. `extras`: what a sync's source
   * lacks. `empty`: the folder, only if nothing is in it.
   */
  readonly extent: "named" | "matches" | "matches-all" | "extras" | "empty";
  /** The content is overwritten first, so that nothing can bring it back. */
  readonly isShredded?: boolean;
  /** Where the same word leads if an earlier `cd` fails. */
  readonly ifCdFails?: PlacedPath | undefined;
  /** Where it leads if its variables turn out empty. */
  readonly ifEmpty?: PlacedPath | undefined;
}

export interface Write extends Of<"write"> {
  readonly target: PlacedPath;
  /** `replace` loses the old content, `empty` leaves none, `edit` changes it in place. */
  readonly mode: "replace" | "empty" | "append" | "edit";
  /** Made by the shell (`>`), before the program starts. */
  readonly redirected?: boolean;
  /** The file that is copied, moved or linked there. If the target turns out to be a folder, it lands inside. */
  readonly source?: Word;
  /** The same command or pipeline has yet to read the file. */
  readonly isInput?: boolean;
}

/** An archive's content, or another folder's, is poured into a folder. Files of the same names are replaced. */
export interface Unpack extends Of<"unpack"> {
  readonly target: PlacedPath;
  /** Undefined for standard input. */
  readonly source: Word | undefined;
  readonly format: "tar" | "zip" | "folder";
}

/** A file is opened in an editor, touched or linked to. Nothing is lost, but the way to a change is open. */
export interface Open extends Of<"open"> {
  readonly target: PlacedPath;
}

/** Git deletes or rewrites files at a pathspec. A commit can undo that, so only paths that must not change care. */
export interface Tracked extends Of<"tracked"> {
  readonly target: PlacedPath;
  readonly change: "delete" | "write";
  /** The pathspec, if every tracked file that it names changes. To git, `*` matches across folders. */
  readonly allOf?: Word | undefined;
}

/** Git throws away work that may exist nowhere else. */
export interface Discard extends Of<"discard"> {
  readonly works: readonly Work[];
}

export interface Move extends Of<"move"> {
  readonly target: PlacedPath;
  readonly destination: PlacedPath;
}

export interface Permissions extends Of<"permissions"> {
  readonly target: PlacedPath;
  readonly recursive: boolean;
  /** The mode given to `chmod`; undefined for a change of owner or attributes. */
  readonly mode: string | undefined;
}

/** Code that is not on the line gets run. */
export interface Run extends Of<"run"> {
  readonly origin: "download" | "decoded" | "file" | "program" | "unseen" | "items";
  /** It was saved to a file first. */
  readonly saved?: boolean;
  /** Where the command that downloads it stands in the typed line. */
  readonly fetchedBy?: Span | undefined;
}

/** A local file goes to another host. */
export interface Send extends Of<"send"> {
  readonly target: PlacedPath;
}

export interface Data extends Of<"data"> {
  readonly loss: DataLoss;
  readonly object: string | undefined;
}

/** Something in the shape of the line, rather than in one program's work. */
export interface Shape extends Of<"shape"> {
  readonly shape: "fork-bomb" | "unfinished";
}

export type Effect =
  Delete | Write | Unpack | Open | Tracked | Discard | Move | Permissions | Run | Send | Data | Shape;
