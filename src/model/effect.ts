import type { DataLoss } from "../syntax/readers/action.ts";
import type { Invocation, Script } from "../syntax/shell/invocation.ts";
import type { Listing, Span, Word } from "../syntax/shell/word.ts";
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
  /** The folder that the word starts from. */
  readonly cwd: string | undefined;
  /** It stands for what this search, which has one root, finds. */
  readonly search?: Listing;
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

/** Which files of an archive or a folder a command takes. */
export interface FileChoice {
  /** Paths in it, or patterns for them. With none, it takes all. */
  readonly only?: readonly string[];
  readonly except?: readonly string[];
  /** How many folders are cut from the start of each path. */
  readonly stripped?: number;
  /** It leaves alone the files that are there, or asks about each. */
  readonly keepsOld?: boolean;
  /** Other options choose or rename files as well. */
  readonly isVague?: boolean;
}

/** Where a file's new content comes from. */
export interface Transfer {
  readonly how: "copy" | "move" | "link" | "pack";
  readonly sources: readonly Word[];
  /** The folder that they land in, if the line shows it to be one. Otherwise the target may still turn out to be one. */
  readonly folder?: Word | undefined;
  readonly choice?: FileChoice;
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
  /** For `extras`: the sync's source. */
  readonly mirror?: FileChoice & { readonly source: Word };
  /** An earlier command on the line makes this folder, or one above it. With `may-be-new`, that may be there already. */
  readonly origin?: "new" | "may-be-new" | undefined;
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
  readonly transfer?: Transfer;
  /** The command is meant for a file that is there already, whereas `> name` is also how people make a new one. */
  readonly expectsFile?: boolean;
  /** Set for a copy block by block, as by `dd`. Noise is zeros or random bytes. */
  readonly raw?: { readonly isNoise: boolean; readonly isBounded: boolean; readonly isInPlace: boolean };
  /** The same command or pipeline has yet to read the file. */
  readonly isInput?: boolean;
}

/** An archive's content, or another folder's, is poured into a folder. Files of the same names are replaced. */
export interface Unpack extends Of<"unpack"> {
  readonly target: PlacedPath;
  /** Undefined for standard input. */
  readonly source: Word | undefined;
  readonly format: "tar" | "zip" | "folder" | "other";
  readonly choice: FileChoice;
}

/** A file is opened in an editor, touched or linked to. Nothing is lost, but the way to a change is open. */
interface Open extends Of<"open"> {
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
  /** It is left where it is if its new place is taken. */
  readonly mayStay?: boolean;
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
