// Which part of its input a filter prints. Undefined where that is no setting's value: a count, or only the names.
import type { Program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";

type Shows = NonNullable<Program["shows"]>;

export const showsAll: Shows = () => ({});

export const showsUnless =
  (hides: (call: Call) => boolean): Shows =>
  (call) =>
    hides(call) ? undefined : {};

/** Whether the option makes a line's first field the name of a setting. */
export const splitsAtEquals = ({ flags }: Call, option: string): boolean =>
  flags.values(option).some(({ text }) => ["=", ":"].includes(text));
