import { Argument, type Command } from "commander";
import { SHELLS, type ShellName } from "../../hosts/names.ts";
import type { Profile } from "../../model/caller.ts";
import { placesOf } from "../context.ts";
import { profileOption } from "../options.ts";

async function init(shell: ShellName, options: { judge?: boolean; profile?: Profile }, command: Command) {
  const { printedSnippet } = await import("../../setup/shells/snippet.ts");
  const name = options.judge ? "judge" : "rules";
  process.stdout.write(await printedSnippet(shell, { name, profile: options.profile }, placesOf(command)));
}

export function register(program: Command): void {
  program
    .command("init")
    .description("print the snippet that guards a shell's line editor")
    .addArgument(new Argument("<shell>").choices(SHELLS))
    .option("--judge", "also ask a model about the lines that the rules cannot settle")
    .addOption(profileOption())
    .addHelpText(
      "after",
      `
\`secondlook install --host SHELL\` sets a shell up so that it starts faster.
To do without that, make this the last line of the shell's start-up file:
  ~/.zshrc                    eval "$(secondlook init zsh)"
  ~/.bashrc                   eval "$(secondlook init bash)"
  ~/.config/fish/config.fish  secondlook init fish | source`,
    )
    .action(init);
}
