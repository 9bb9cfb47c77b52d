import type { FileTool } from "../../model/collector.ts";
import { parseOptions } from "../../syntax/options.ts";
import { filesRead } from "./filters.ts";

interface SedCommand {
  readonly name: string;
  readonly hasAddress: boolean;
  /** Of `s`. */
  readonly flags: string;
  /** The file of `w`, or of the `w` flag of `s`. */
  readonly output: string | undefined;
}

const UNREAD: SedCommand = { name: "", hasAddress: false, flags: "", output: undefined };
const LONGEST_SCRIPT = 10_000;

/** The commands of a script, with `UNREAD` for any rest that cannot be read. */
function readCommands(script: string): SedCommand[] {
  const address = /[\s;{}]*((?:[\d$,~+!IM ]|\/(?:\\.|[^\\/\n])*\/)*)/y;
  const command =
    /[sy](.)(?:(?:\\[\s\S]|(?!\1)[^\\])*\1){2}(?<flags>[\dgpiImMe]*)(?:w *(?<also>.*))?|[wW] *(?<file>.*)|[aicrRe#](?:\\[\s\S]|[^\\\n])*|[btT:][^;\n]*|[a-zA-Z={]/y;
  const commands: SedCommand[] = [];
  for (;;) {
    const hasAddress = Boolean(address.exec(script)?.[1]);
    command.lastIndex = address.lastIndex;
    const match = command.exec(script);
    if (!match) return address.lastIndex < script.length ? [...commands, UNREAD] : commands;
    const { flags = "", also, file = also } = match.groups ?? {};
    commands.push({ name: match[0].charAt(0), hasAddress, flags, output: file });
    address.lastIndex = command.lastIndex;
  }
}

/** `-n` with nothing but silent substitutions, or a `d` for every line. */
const printsNothing = (commands: readonly SedCommand[], isQuiet: boolean) =>
  commands.length > 0 &&
  commands.every(({ name, hasAddress, flags }) =>
    name === "d" ? isQuiet || !hasAddress : isQuiet && name === "s" && !flags.includes("p"),
  );

export const sed: FileTool = (args, does) => {
  const { flags, operands } = parseOptions(args, "e|expression= f|file= i|in-place=? n|quiet|silent");
  // BSD's `-i ''` leaves an empty operand in front.
  const scripts = flags.has("e", "f") ? flags.values("e") : operands.filter(({ text }) => text !== "").slice(0, 1);
  const script = scripts.map(({ marked }) => marked).join("\n");
  const isReadable = script.length <= LONGEST_SCRIPT && !flags.has("f");
  const commands = isReadable && (flags.has("i") || /w/i.test(script)) ? readCommands(script) : [];

  for (const { output } of commands) if (output) does.write(does.around.holes.word(output), "replace");
  if (!flags.has("i")) return;
  const isEmptied = !flags.value("i") && printsNothing(commands, flags.has("quiet"));
  for (const word of filesRead(does.invocation))
    if (word !== scripts[0]) does.write(word, isEmptied ? "empty" : "edit");
};
