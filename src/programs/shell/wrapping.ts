import type { Program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { LEADING, LEADING_GNU, type OptionList, parseOptions } from "../../syntax/options.ts";
import { asCommand, asScript, type Launch, type LaunchSetting, withAssignments } from "../../syntax/shell/launch.ts";
import { operandsBehind } from "../operands.ts";

// The usual ways in which one program starts another.

type Wrapping = Pick<Program, "options" | "style"> & Required<Pick<Program, "launches">>;

interface Habits {
  /** How many operands of its own come before the command. */
  readonly skips?: number;
  /** Options with which it starts nothing. */
  readonly inert?: readonly string[];
  readonly setting?: LaunchSetting;
}

/** Runs what follows its options. */
export const wrapper = (options: OptionList = "", { skips = 0, inert = [], setting }: Habits = {}): Wrapping => ({
  options,
  style: LEADING_GNU,
  launches({ flags, operands }) {
    if (flags.has("help", "version", ...inert)) return [];
    return withAssignments(operands.slice(operands[skips]?.text === "--" ? skips + 1 : skips), setting);
  },
});

/** Joins what follows its options, and hands it to a shell. */
export const scriptWrapper = (options: OptionList = ""): Wrapping => ({
  options,
  style: LEADING,
  launches: ({ operands }) => asScript(operands),
});

/** Runs what follows a subcommand such as `run` or `exec`. */
export const runner =
  (subcommand: string, options: OptionList = "", skips = 0) =>
  (call: Call): Launch[] =>
    asCommand(operandsBehind(subcommand, options, call).slice(skips));

/** Takes its command as a string in `-c`, or else as words, behind one operand of its own. */
export function stringOrWords(options: OptionList = ""): Wrapping {
  const asWords = wrapper(options, { skips: 1 });
  return {
    ...asWords,
    launches(call, known) {
      const { args } = call.invocation;
      const at = args.findIndex((arg) => /^(?:-[a-z]*c|--command|--run)$/.test(arg.text));
      const isOwn = at >= 0 && parseOptions(args.slice(0, at), options).operands.length <= 1;
      return isOwn ? asScript(args.slice(at + 1, at + 2)) : asWords.launches(call, known);
    },
  };
}
