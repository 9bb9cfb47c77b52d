import type { Call } from "../../syntax/command.ts";
import { LEADING, parseOptions } from "../../syntax/options.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import { asScript, type Launch, type LaunchSetting } from "../../syntax/shell/launch.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { seenByGit } from "./commands.ts";

/** The words behind a subcommand's action, such as the command in `bisect run make`. */
export function wordsBehind(action: string, { invocation: { args }, subcommand: [name] }: Call): readonly Word[] {
  const [first, ...rest] = parseOptions(args.slice(name ? args.indexOf(name) + 1 : 0), "", LEADING).operands;
  return first?.text === action ? parseOptions(rest, "", LEADING).operands : [];
}

export const inItsFolder = ({ invocation }: Call, { holes }: Knowledge): LaunchSetting => ({
  cwd: holes.word(seenByGit(invocation)),
});

export const startsValuesOf =
  (option: string) =>
  (call: Call, known: Knowledge): Launch[] =>
    call.flags.values(option).flatMap((script) => asScript([script], inItsFolder(call, known)));
