/** What a command prints, or is fed, as far as the line shows. */
export interface Stream {
  /** The exact content (in marked form, see `Word.marked`), when the line spells it out. */
  readonly text?: string;
  /** Where the content first came from; filters such as `grep` and `gunzip` keep it. */
  readonly origin: "typed" | "download" | "decoded" | "file" | "program";
  /** The files that were read into it. */
  readonly files?: readonly Word[];
  /** It lists files under these folders, as `find` and `ls` do. */
  readonly listing?: Listing;
  /** The last command to write it. */
  readonly producer?: string;
}

export interface Listing {
  readonly roots: readonly Word[];
  /** False when nothing narrows the list, so that it stands for the folders' whole content. */
  readonly filtered: boolean;
}

/** A part of a word whose value the line does not show. */
export interface Hole {
  /** As typed: `$DIR`, `$(date)`, `{}`. */
  readonly source: string;
  /** An unchecked variable: nothing on the line stops it from being empty. */
  readonly mayBeEmpty: boolean;
  /** The output that fills it, for a substitution or an item read from a pipe. */
  readonly stream?: Stream;
  /** It is the name of a pipe that carries `stream`, as in `<(cmd)`. */
  readonly isPipe?: boolean;
}

/** One argument, after expansion and quote removal. */
export interface Word {
  readonly kind: "literal" | "glob" | "unknown";
  /** The value, with each hole as it was typed. */
  readonly text: string;
  /** The value, with one marker character for each hole, so that holes survive being parsed again by `sh -c`. */
  readonly marked: string;
  /** Shell source that gives this word again. */
  readonly source: string;
  readonly holes: readonly Hole[];
}
