import type { Call } from "../../syntax/command.ts";
import { LEADING, parseOptions } from "../../syntax/options.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import { asCommand, asScript, type Launch } from "../../syntax/shell/launch.ts";
import { consult, seenByGit } from "./commands.ts";
import { meantBy, noteSetting } from "./meanings.ts";

/** The words behind a subcommand's action, such as the command in `bisect run make`. */
function wordsBehind(action: string, args: Call["operands"]) {
  const [first, ...rest] = parseOptions(args, "", LEADING).operands;
  return first?.text === action ? parseOptions(rest, "", LEADING).operands : [];
}

/** What an alias or a setting makes of a command, and the commands that subcommands run. */
export function startedByGit(call: Call, known: Knowledge): readonly Launch[] {
  const { invocation, operands } = call;
  const setting = () => ({ cwd: known.holes.word(seenByGit(invocation)) });
  const running = (option: string) => (own: Call) =>
    own.flags.values(option).flatMap((script) => asScript([script], setting()));
  const started = consult(
    {
      bisect: () => asCommand(wordsBehind("run", operands.slice(1)), setting()),
      config(own) {
        noteSetting(own, known);
        return [];
      },
      difftool: running("extcmd"),
      rebase: running("exec"),
      submodule() {
        const words = wordsBehind("foreach", operands.slice(1));
        return words.length > 1 ? asCommand(words, setting()) : asScript(words, setting());
      },
    },
    invocation,
  );
  return [...started, ...meantBy(call, known)];
}
