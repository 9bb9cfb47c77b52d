import type { DiskView } from "../base/disk.ts";

/** The machine and the user that the prompt shows. */
interface Login {
  readonly machine?: string;
  readonly user?: string;
  /** Set if the user is not the one whom we run as. */
  readonly home?: string | undefined;
  /** What ssh was given to get there. */
  readonly address?: string;
  /** A name near the prompt that may be mere output. It counts only if it says production. */
  readonly label?: string;
}

/** What is known of the place where a line is typed. */
export interface Context {
  /** Empty if it is not known. */
  readonly cwd: string;
  readonly home: string | undefined;
  /**
   * `here`: on this machine, in `cwd`. `elsewhere`: on another or in a container, where `cwd` then is. `unseen`: on this
   * machine, but as another user, whose files are not ours to look at. Undefined if nobody can tell.
   */
  readonly runs?: "here" | "elsewhere" | "unseen" | undefined;
  /** Without it, no script or recipe is read. */
  readonly disk?: DiskView | undefined;
  readonly login?: Login | undefined;
  /** The variables whose values are known. One that is known not to be set is empty. Some values are secrets. */
  readonly variables?: Readonly<Record<string, string | undefined>> | undefined;
  /** What the line prints goes to a model. */
  readonly isReadByModel?: boolean | undefined;
  /** Shell source that sets what `variables` cannot hold: arrays, and values that are yet to be expanded. */
  readonly definitions?: string | undefined;
  /** The shell's own functions that the line may call: the source that defines each, by its name. */
  readonly functions?: Readonly<Record<string, string>> | undefined;
  /** The words of the program that reads the line, if that is no shell: `psql -h db shop`. */
  readonly foreground?: readonly string[] | undefined;
}

/** Whether the files that we see may be those that the line reaches. If not, none is named, copied or watched. */
export const seesFiles = ({ runs }: Pick<Context, "runs">): boolean => runs !== "elsewhere" && runs !== "unseen";
