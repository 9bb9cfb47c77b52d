import { program, readCall } from "../command.ts";
import { parseOptions } from "../options.ts";
import { quote } from "../word.ts";
import { asCommand, asScript, type Unwrapper } from "./launch.ts";

export const GIT_OPTIONS = "C= c= git-dir= work-tree= namespace= config-env= super-prefix= attr-source=";

const LEADING = { stopAtOperand: true };

/** Aliases defined on the line with `-c`, and the subcommands that run a command. */
export const git: Unwrapper = (invocation) => {
  const { flags, operands } = parseOptions(invocation.args, GIT_OPTIONS, LEADING);
  const [subcommand, ...rest] = operands;
  const setting = { cwd: flags.value("C") };

  const key = `alias.${subcommand?.text}=`;
  const alias = flags
    .values("c")
    .findLast((word) => word.text.startsWith(key))
    ?.marked.slice(key.length);
  if (alias) {
    const command = alias.startsWith("!") ? alias.slice(1) : `git ${alias}`;
    return [{ ...setting, script: [command, ...rest.map((word) => quote(word.marked))].join(" ") }];
  }

  const after = (path: string) =>
    readCall(program("git", GIT_OPTIONS).sub(path, "", LEADING), invocation)?.operands ?? [];
  switch (subcommand?.text) {
    case "submodule": {
      const words = after("submodule foreach");
      return words.length > 1 ? asCommand(words, setting) : asScript(words, setting);
    }
    case "bisect":
      return asCommand(after("bisect run"), setting);
    case "rebase":
      return parseOptions(rest, "x|exec=")
        .flags.values("exec")
        .flatMap((script) => asScript([script], setting));
    default:
      return [];
  }
};
