import type { Invocation } from "./invocation.ts";
import { Flags, type OptionList, type OptionStyle, type Options, parseOptions, skipOptions } from "./options.ts";
import type { Word } from "./word.ts";

/** A program, or one of its subcommands, and how to read its arguments. */
export interface Command {
  readonly programs: readonly string[];
  /** The subcommand's words, each with its other spellings. */
  readonly path: readonly (readonly string[])[];
  /** The options that may stand before the subcommand. */
  readonly globalOptions: OptionList;
  readonly options: OptionList;
  readonly style: OptionStyle;
}

export interface Program extends Command {
  /** `sub("stash drop|clear")` */
  sub(path: string, options?: OptionList, style?: OptionStyle): Command;
}

/** `program("docker|podman", "H|host=")`. The name `mkfs.*` stands for every `mkfs.` and a suffix. */
export function program(names: string, options: OptionList = "", style: OptionStyle = {}): Program {
  const command: Command = { programs: names.split("|"), path: [], globalOptions: options, options, style };
  return {
    ...command,
    sub: (path, own = "", ownStyle = style) => ({
      ...command,
      path: path.split(" ").map((step) => step.split("|")),
      options: `${options} ${own}`,
      style: ownStyle,
    }),
  };
}

/** An invocation, read as one command. */
export interface Call extends Options {
  readonly invocation: Invocation;
  /** Options before the subcommand. Those with a long name are in `flags` too. */
  readonly globals: Flags;
  /** The subcommand's words, as typed. */
  readonly subcommand: readonly Word[];
}

/** An option that we do not know may have taken the next word as its value. */
function mayBeValue(previous: Word | undefined, globals: Flags): boolean {
  const last = globals.all.at(-1);
  return last !== undefined && last.word === previous && !last.isListed && !last.value;
}

/** Reads an invocation of one of the command's programs. Undefined for another subcommand, or a request for help. */
export function readCall(command: Command, invocation: Invocation): Call | undefined {
  const { args } = invocation;
  const [first] = command.path;
  if (first && !args.some((arg) => first.includes(arg.text))) return undefined;

  const globals = new Flags();
  const subcommand: Word[] = [];
  let at = 0;
  for (let step = first; step; step = command.path[subcommand.length], at++) {
    at = skipOptions(args, at, command.globalOptions, command.style, globals);
    const word = args[at];
    if (word && step.includes(word.text)) subcommand.push(word);
    else if (!word || !mayBeValue(args[at - 1], globals)) return undefined;
  }

  const flags = new Flags();
  for (const flag of globals.all) if (flag.names.some((name) => name.length > 1)) flags.all.push(flag);
  const { operands, afterDashes } = parseOptions(args.slice(at), command.options, command.style, flags);
  return flags.has("help") ? undefined : { invocation, flags, globals, subcommand, operands, afterDashes };
}
