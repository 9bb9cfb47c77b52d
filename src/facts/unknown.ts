/** Why a look-up could not tell. It is never the same as "nothing there". */
export interface Unknown {
  /** Ends a sentence such as "Could not check for edits: ...". */
  readonly why: string;
}

/** What a look-up found. With `unknown`, that is a lower bound, and an empty one proves nothing. */
export interface ProbeAnswer<Found> {
  readonly found: Found;
  readonly unknown: Unknown | undefined;
}

export const OUT_OF_TIME: Unknown = { why: "it took too long" };
export const TOO_MANY_FILES: Unknown = { why: "there are too many files" };

export const isUnknown = (value: unknown): value is Unknown =>
  typeof value === "object" && value !== null && "why" in value;

/** What a failed system call means. Undefined if it shows that the path is absent. */
export function unknownFrom(error: unknown): Unknown | undefined {
  const { code = "an error" } = error as NodeJS.ErrnoException;
  if (["ENOENT", "ENOTDIR", "ENAMETOOLONG", "ELOOP"].includes(code)) return undefined;
  return { why: ["EACCES", "EPERM"].includes(code) ? "permission was denied" : `reading failed with ${code}` };
}

export const couldNotCheck = ({ why }: Unknown): string => `Could not check what is there: ${why}.`;
