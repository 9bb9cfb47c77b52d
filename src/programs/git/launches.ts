import type { Call } from "../../syntax/command.ts";
import { command, readCall } from "../../syntax/command.ts";
import { LEADING, parseOptions } from "../../syntax/options.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import type { Launch } from "../../syntax/shell/launch.ts";
import { asCommand, asScript, withArguments } from "../../syntax/shell/launch.ts";

export const GIT_OPTIONS = "C= c= git-dir= work-tree= namespace= config-env= super-prefix= attr-source=";

/** Aliases defined on the line, and the subcommands that run a command. */
export function startedByGit({ flags, operands, invocation }: Call, { aliases }: Knowledge): Launch[] {
  const [subcommand, ...rest] = operands;
  const setting = { cwd: flags.value("C") };

  const key = `alias.${subcommand?.text}=`;
  const given = flags.values("c").findLast((word) => word.text.startsWith(key));
  const alias = given?.marked.slice(key.length) ?? aliases.get(`git ${subcommand?.text}`);
  // An alias cannot hide a subcommand, so `alias.log=log -p` does not call itself.
  if (alias && alias.split(" ")[0] !== subcommand?.text) {
    return [{ ...setting, script: withArguments(alias.startsWith("!") ? alias.slice(1) : `git ${alias}`, rest) }];
  }

  const after = (path: string) =>
    readCall(command("git", GIT_OPTIONS).sub(path, "", LEADING), invocation)?.operands ?? [];
  switch (subcommand?.text) {
    case "submodule": {
      const words = after("submodule foreach");
      return words.length > 1 ? asCommand(words, setting) : asScript(words, setting);
    }
    case "bisect":
      return asCommand(after("bisect run"), setting);
    case "config": {
      const [name, value] = parseOptions(rest, "f|file=").operands.slice(-2);
      if (value && name?.text.startsWith("alias.")) aliases.set(name.text.replace("alias.", "git "), value.marked);
      return [];
    }
    case "rebase":
    case "difftool":
      return parseOptions(rest, "x|exec=")
        .flags.values("exec")
        .flatMap((script) => asScript([script], setting));
    default:
      return [];
  }
}
