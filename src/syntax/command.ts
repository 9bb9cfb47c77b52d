import { oncePer } from "../base/memory.ts";
import { Flags, type OptionList, type OptionStyle, type Options, parseOptions, skipOptions } from "./options.ts";
import type { Invocation } from "./shell/invocation.ts";
import type { Word } from "./shell/word.ts";

/** A program, or one of its subcommands, and how to read its arguments. */
export interface Command {
  readonly programs: readonly string[];
  /** The subcommand's words, each with its other spellings. */
  readonly path: readonly (readonly string[])[];
  /** The options that may stand before the subcommand. */
  readonly globalOptions: OptionList;
  readonly options: OptionList;
  readonly style: OptionStyle;
  /** `sub("stash drop|clear")` */
  sub(path: string, options?: OptionList, style?: OptionStyle): Command;
}

function commandAt(
  programs: readonly string[],
  path: Command["path"],
  shared: OptionList,
  own: OptionList,
  style: OptionStyle,
): Command {
  return {
    programs,
    path,
    globalOptions: shared,
    options: own ? `${shared} ${own}` : shared,
    style,
    sub: (words, options = own, ownStyle = style) =>
      commandAt(programs, [...path, ...words.split(" ").map((step) => step.split("|"))], shared, options, ownStyle),
  };
}

/** `command("docker|podman", "H|host=")`. The name `mkfs.*` stands for every `mkfs.` and a suffix. */
export const command = (
  names: string | readonly string[],
  options: OptionList = "",
  style: OptionStyle = {},
): Command => commandAt(typeof names === "string" ? names.split("|") : names, [], options, "", style);

/** An invocation, read as one command. */
export interface Call extends Options {
  readonly command: Command;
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

function parse(command: Command, invocation: Invocation): Call | undefined {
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
  return { command, invocation, flags, globals, subcommand, operands, afterDashes };
}

const callsOf = oncePer((_: Invocation) => new Map<Command, Call | undefined>());

/** Reads an invocation as a command, once for all who ask. Undefined for another subcommand. */
export function parseCall(command: Command, invocation: Invocation): Call | undefined {
  const calls = callsOf(invocation);
  if (!calls.has(command)) calls.set(command, parse(command, invocation));
  return calls.get(command);
}

/** The same, but also undefined for a request for help. */
export function readCall(command: Command, invocation: Invocation): Call | undefined {
  const call = parseCall(command, invocation);
  return call?.flags.has("help") ? undefined : call;
}
