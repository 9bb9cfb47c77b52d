import type { Program } from "../model/program.ts";
import type { Patterns } from "../model/subcommand.ts";
import type { Call } from "../syntax/command.ts";
import type { Knowledge } from "../syntax/shell/frame.ts";
import { filesWithin, literal, type Stream } from "../syntax/shell/word.ts";
import { matchPatterns } from "./subcommands/pattern.ts";

// What programs commonly print.

type Prints = NonNullable<Program["prints"]>;

export const printsNothing: Prints = () => undefined;

export const printsItsInput: Prints = (_, { content, filtered }) => content ?? filtered;

/** A count or a checksum, which gives away nothing of the input. */
export const printsSummary: Prints = () => ({ origin: "program" });

/** For the few whose output follows from their arguments. */
export const printsText =
  (textOf: (call: Call, known: Knowledge) => string | undefined): Prints =>
  (call, { known, filtered }) => {
    const text = textOf(call, known);
    if (text === undefined) return filtered;
    known.budget.spendText(text.length);
    return { origin: "typed", text, files: filesWithin(call.invocation.args) };
  };

export const decodesIf =
  (decodes: (call: Call) => boolean): Prints =>
  (call, { content, filtered }) =>
    content && content.origin !== "download" && decodes(call) ? { ...filtered, origin: "decoded" } : filtered;

/** A filter that only picks columns or sorts, leaving out at most a heading, still lists the same processes. */
export const keepsEveryLineIf =
  (keeps: (call: Call) => boolean): Prints =>
  (call, { content, filtered }) =>
    keeps(call) ? { ...filtered, processes: content?.processes } : filtered;

/** Secrets, with the file that stands for them. */
export const secretsOf = (path: string): Stream => ({ origin: "program", files: [literal(path)] });

/** For a tool of which some calls print the secrets that it keeps in a file of the home folder. */
export const printsStore = (calls: Patterns, file: string): Pick<Program, "prints" | "shows"> => ({
  prints: (call, { known, filtered }) => (matchPatterns(calls, call) ? secretsOf(`${known.home}/${file}`) : filtered),
  shows: (call) => (matchPatterns(calls, call) ? {} : undefined),
});

/** The same for a tool's token, for which the file only stands. */
export const printsToken = (calls: Patterns, file: string): Pick<Program, "prints" | "shows"> => ({
  ...printsStore(calls, file),
  shows: (call) => (matchPatterns(calls, call) ? { isAlwaysSecret: true } : undefined),
});
