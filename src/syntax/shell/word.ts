import type { Expression, Primary } from "../find-expression.ts";

/** What a command prints, or is fed, as far as the line shows. */
export interface Stream {
  /** The exact content (in marked form, see `Word.marked`), when the line spells it out. */
  readonly text?: string;
  /** Where the content first came from; filters such as `grep` keep it. `unseen` is an earlier line. */
  readonly origin: "typed" | "download" | "decoded" | "file" | "program" | "unseen";
  /** The files that were read into it. */
  readonly files?: readonly Word[];
  /** The paths of those that are still being read while it flows. */
  readonly open?: readonly string[];
  /** Where the command that downloads it stands in the typed line. */
  readonly fetchedBy?: Span | undefined;
  /** It lists files under these folders, as `find` and `ls` do. */
  readonly listing?: Listing | undefined;
  /** It lists the processes that `pkill` picks with these arguments. */
  readonly processes?: readonly Word[] | undefined;
  /** It lists all of something, with no filter, as `docker ps -aq` does. */
  readonly isWholeList?: boolean | undefined;
  /** The last command to write it; none for a file, a heredoc or a here-string. */
  readonly producer?: string;
}

export interface Listing {
  readonly roots: readonly Word[];
  /** False when nothing narrows the list, so that it stands for the folders' whole content. */
  readonly filtered: boolean;
  /** Each file in it, or a folder above that file, has a name that one of these patterns matches. */
  readonly names?: readonly string[] | undefined;
  /** What `find` tests, and the actions at which it hands a file on. Left out, any file under the roots may be in it. */
  readonly selection?:
    | { readonly expression: Expression<Word>; readonly actions: readonly Primary<Word>[] }
    | undefined;
  /** The search goes down through every folder, and itself hands each file to a command. */
  readonly isHandedOn?: boolean;
  /** A later filter, such as `grep`, may have left some of those out. */
  readonly isNarrowed?: boolean;
}

/** A part of a word whose value the line does not show. */
export interface Hole {
  /** As typed: `$DIR`, `$(date)`, `{}`. */
  readonly source: string;
  /** An unchecked variable: nothing on the line stops it from being empty. */
  readonly mayBeEmpty: boolean;
  /** What it is when not set, in marked form: the `dist` of `${OUT:-dist}`. */
  readonly fallback?: string | undefined;
  /** All that it can be, in marked form, when a branch or a loop on the line decides. */
  readonly choices?: readonly string[];
  /** It is a plain name, such as a date or a number, and not the start of a path. */
  readonly isName?: boolean;
  /** The output that fills it, for a substitution or an item read from a pipe. */
  readonly stream?: Stream;
  /** It is the name of a pipe that carries `stream`, as in `<(cmd)`. */
  readonly isPipe?: boolean;
  /** It is each entry of `stream` in turn, as under `xargs`, `find -exec` or `while read`. */
  readonly isItem?: boolean;
  /** Gives the URL, perhaps with a password, that a script has set it to. A function, so that nothing which prints a word can show it. */
  readonly reveal?: (() => string) | undefined;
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
  /** Where it stands in the typed line, if it stands there as one word. */
  readonly span?: Span | undefined;
  /** If it is an unknown option, it is read as taking the next word. See readings.ts. */
  readonly takesValue?: boolean;
}

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Shell source for exactly this text. */
export const quote = (text: string): string =>
  /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

export const literal = (text: string): Word => ({
  kind: "literal",
  text,
  marked: text,
  source: quote(text),
  holes: [],
});

/** The rest of a word after its first `length` characters, which hold no hole: the value of `of=FILE`. */
export function dropPrefix(word: Word, length: number): Word {
  const text = word.text.slice(length);
  const source = word.kind === "literal" ? quote(text) : word.source.slice(length);
  return { kind: word.kind, text, marked: word.marked.slice(length), source, holes: word.holes };
}

/** A word with known text added to its end. */
export const append = (word: Word, text: string): Word => ({
  kind: word.kind,
  text: word.text + text,
  marked: word.marked + text,
  source: word.source + quote(text),
  holes: word.holes,
});

export const textsOf = (words: readonly Word[]): string[] => words.map(({ text }) => text);

/** The hole that makes up a whole word, if one does. */
export const soleHole = (word: Word): Hole | undefined => (word.marked.length === 1 ? word.holes[0] : undefined);

/** The files whose content is substituted into these words, if any are: `"$(cat file)"`. */
export function filesWithin(words: readonly Word[]): Word[] | undefined {
  const holes = new Set(words.flatMap((word) => word.holes));
  const files = new Set([...holes].flatMap(({ stream }) => stream?.files ?? []));
  return files.size > 0 ? [...files] : undefined;
}

/** A word's value with the secrets in it, for finding a target. It must not be shown. */
export const revealed = (word: Word | undefined): string | undefined =>
  word?.holes.reduce((known, { source, reveal }) => (reveal ? known.replace(source, reveal) : known), word.text);
