import type { Call, Command } from "../syntax/command.ts";
import type { OptionList, OptionStyle } from "../syntax/options.ts";
import type { Language } from "../syntax/readers/action.ts";
import type { Knowledge } from "../syntax/shell/frame.ts";
import type { Launch } from "../syntax/shell/launch.ts";
import type { Stream, Word } from "../syntax/shell/word.ts";
import type { Collector } from "./collector.ts";
import type { Delete } from "./effect.ts";
import type { CommandRule } from "./rule.ts";
import type { Excerpt } from "./shown.ts";
import type { Subcommand } from "./subcommand.ts";
import type { Targeting } from "./target.ts";

/** Code that a command runs, and how it gets there. `other` is a language that no reader knows. */
export type CodeSource = {
  readonly language: Language | "shell" | "other";
  /** The code's own arguments. */
  readonly args?: readonly Word[];
  /** Set when the argument only fetches or encodes the code that runs. */
  readonly origin?: "download" | "decoded";
  /** It runs in the calling shell, as with `source`. */
  readonly isSourced?: boolean;
  /** Its database is in memory, or open only for reading. */
  readonly losesNoData?: boolean;
} & ({ readonly from: "argument" | "file"; readonly word: Word } | { readonly from: "stdin" });

/** What goes into a command. */
interface Input {
  readonly known: Knowledge;
  /** The files that it reads, or else its standard input. */
  readonly content: Stream | undefined;
  /** What a program that we know nothing of would make of that. */
  readonly filtered: Stream;
}

/** What would make a program that usually only reads write something, or run another. */
export interface Exceptions {
  /** Options, each by any one of its names. */
  readonly unlessOption?: readonly string[];
  /** Gives any other such argument. */
  readonly unless?: (call: Call) => string | undefined;
}

/** All that secondlook knows of a program. Each part is given the same parsed call. */
export interface Program extends Targeting {
  readonly names: readonly string[];
  /** Those that take a value, and those that something asks about by another name. */
  readonly options?: OptionList;
  readonly style?: OptionStyle;
  /** The commands that it starts. */
  readonly launches?: (call: Call, known: Knowledge) => readonly Launch[];
  /** The code that it runs. */
  readonly runs?: (call: Call) => readonly CodeSource[];
  /** What it does to files. */
  readonly effects?: (call: Call, does: Collector) => void;
  /** A whole line that shows what one of its deletions would take. */
  readonly preview?: (deletion: Delete, line: string) => string | undefined;
  /** The option that makes it add to the files that it would replace. */
  readonly appendOption?: string;
  /** The files that it empties as it starts, while a command before it in the pipe may still be reading them. */
  readonly emptiesAtOnce?: (call: Call) => readonly Word[];
  /** For a call that goes on in the next line: whether the words still to come could make it destructive. */
  readonly isRiskyUnfinished?: (call: Call) => boolean;
  /** If it fetches from the network, the files that it saves: none when it prints what it gets. */
  readonly downloads?: (call: Call) => readonly Word[] | undefined;
  /** The files whose content it prints, whole or changed. */
  readonly reads?: (call: Call) => readonly Word[];
  /** If the call encrypts, the files that it takes besides its input. Whoever then deletes them means them to be gone. */
  readonly encrypts?: (call: Call) => readonly Word[] | undefined;
  /** The part of its input that can be read in its output. Left out or undefined, it only uses its input. */
  readonly shows?: (call: Call) => Excerpt | undefined;
  /** The arguments that are no paths even when they look like one, such as a delimiter or a pattern. */
  readonly text?: "all" | ((call: Call) => readonly Word[]);
  /** Its output, or undefined for none. Left out, it is taken for a filter. */
  readonly prints?: (call: Call, input: Input) => Stream | undefined;
  /** Whether this is a usual way to print nothing, and so to empty a file with `>`. */
  readonly printsBlank?: (call: Call) => boolean;
  /** Left out, it is not known to have a use that only reads. */
  readonly onlyReads?: true | Exceptions;
  /** Whether this call changes no file but through its `effects` and the commands that it starts. A reader is complete. */
  readonly isComplete?: true | ((call: Call) => boolean);
  /** Whether it lists names, sizes and states, and never what a file, a variable or a store holds. */
  readonly printsNoSecrets?: true | ((call: Call) => boolean);
  /** What its subcommands change, and the rules on them. Put the gravest first. */
  readonly subcommands?: readonly Subcommand[];
  /** Rules that a row cannot express. */
  readonly rules?: (self: Command) => readonly CommandRule[];
}

export const program = (description: Program): Program => description;

/** A file of descriptions, and the names that they have. */
export type Home = readonly [file: string, load: () => { default: Program | readonly Program[] }, names: string];
