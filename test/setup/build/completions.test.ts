import { Command, Option } from "commander";
import { describe, expect, test } from "vitest";
import { bashCompletion, fishCompletion, zshCompletion } from "../../../scripts/deb/completions.ts";
import { runIn } from "../../support/run.ts";
import { sandbox } from "../../support/sandbox.ts";

const program = new Command("secondlook").option("--system-root <dir>", "a folder");
program
  .command("check")
  .description("it's $HOME: a `test`")
  .option("--cwd <dir>")
  .addOption(new Option("--profile <name>").choices(["strict", "read-only"]));
program.command("policy").command("show").option("--json", "as \\ JSON");

// Each prints what the shell would offer after `secondlook $LINE`, one a line.
const SHELLS = {
  bash: `${bashCompletion(program)}
    COMP_WORDS=(secondlook $LINE ""); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _secondlook; printf '%s\\n' "\${COMPREPLY[@]}"`,
  zsh: `words=(secondlook \${=LINE} ""); CURRENT=$#words; _describe() { print -rl -- \${\${(P)2}%%:*} }
    ${zshCompletion(program)}`,
  fish: `${fishCompletion(program)}
    complete -C "secondlook $LINE " | cut -f1`,
};

describe.each(Object.entries(SHELLS))("%s", (shell, script) => {
  test.each([
    ["", "--help --system-root check policy"],
    ["--system-root /x policy", "--help show"],
    ["policy show", "--help --json"],
    ["check --profile", "read-only strict"],
    ["check --cwd", ""],
  ])("after %j offers %j", async (LINE, words) => {
    const { stdout, stderr } = await runIn(sandbox(), shell, ["-c", script], { env: { LINE } });
    expect(stderr).toBe("");
    expect(String(stdout).split("\n").sort().join(" ")).toBe(words);
  });
});
