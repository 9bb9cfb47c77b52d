import type { Exceptions, Program } from "../../model/program.ts";
import type { Subcommand } from "../../model/subcommand.ts";
import type { Work } from "../../model/work.ts";
import type { Call } from "../../syntax/command.ts";
import type { GitConfig } from "./meanings.ts";

/** All that is known of one of git's subcommands. Each part is given the call as that subcommand reads it. */
export interface GitSubcommand extends Pick<Program, "options" | "effects" | "launches" | "rules"> {
  /** Separated by white space. */
  readonly names: string;
  /** It is not git's own, and so an alias may have its name. */
  readonly isAddOn?: true;
  /** The work that it may throw away. None if the line does not show what that is. */
  readonly discards?: (call: Call) => readonly Work[];
  /** The arguments that say outright what the settings make of it, if that is more than it shows. */
  readonly means?: (call: Call, config: GitConfig) => readonly string[] | undefined;
  /** It changes the checked-out files, which on a server is a deployment. */
  readonly movesTree?: true;
  readonly onlyReads?: Exceptions;
  /** It runs no hook, and changes no file that its effects do not list. */
  readonly isComplete?: true;
  /** Unless it is told to print a patch. */
  readonly printsNoSecrets?: true;
  readonly everyday?: readonly Subcommand[];
}
