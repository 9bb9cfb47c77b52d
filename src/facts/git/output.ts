/** The lines that git has printed. */
export const linesOf = (output: string | undefined): string[] => output?.split("\n").slice(0, -1) ?? [];

/** The same for a command with `-z`. */
export const recordsOf = (output: string | undefined): string[] => output?.split("\0").slice(0, -1) ?? [];
