import type { ShellName } from "../../../src/hosts/names.ts";
import { runCli } from "../../support/run.ts";
import type { sandbox } from "../../support/sandbox.ts";

type Sandbox = ReturnType<typeof sandbox>;

const POLICY = `
[[custom]]
id = "touch"
program = "touch"
reason = "Makes a file."

[[custom]]
id = "mkdir"
program = "mkdir"
verdict = "block"
reason = "Makes a folder."
`;

// Each prompt shows how many commands have ended, so that a test can tell a new prompt from a redrawn one.
export const SHELLS = {
  zsh: {
    file: ".zshrc",
    argv: ["--no-globalrcs", "-i"],
    start: "PS1='[$n]> ' PS2='more> '; setopt prompt_subst; n=0; precmd() { ((++n)); true }",
    vi: "bindkey -v",
    loop: ["for name in one; do", "touch $name", "true", "done"],
  },
  bash: {
    file: ".bashrc",
    argv: ["--noprofile", "-i"],
    start: "PS1='[$n]> ' PS2='more> ' PROMPT_COMMAND='((++n))'",
    vi: "set -o vi",
    loop: ["for name in one; do", "touch $name", "true", "done"],
  },
  fish: {
    file: ".config/fish/config.fish",
    argv: ["-i"],
    start:
      'set n 1; function fish_prompt; echo "[$n]> "; end; function tick -e fish_postexec; set n (math $n + 1); end',
    vi: "fish_vi_key_bindings",
    loop: ["for name in one", "true; and touch $name", "end"],
  },
};

export const QUESTION = /\[c\] cancel/;
export const promptNumber = (count: number) => new RegExp(String.raw`\[${count}\]> `);

/** By `init`'s arguments. Starting the CLI for each test would take longer than the test. */
const printed = new Map<string, string>();

async function snippetFor(box: Sandbox, args: string[]): Promise<string> {
  const key = args.join(" ");
  if (!printed.has(key)) printed.set(key, String((await runCli(box, args)).stdout).replaceAll(box.base, "SANDBOX"));
  return (printed.get(key) ?? "").replaceAll("SANDBOX", box.base);
}

interface Options {
  /** The rest of the start-up file. */
  readonly after?: string;
  readonly flags?: readonly string[];
  readonly edit?: (snippet: string, box: Sandbox) => string;
}

/** Writes a start-up file that loads the snippet, and a policy that asks about `touch` and blocks `mkdir`. */
export async function guardShell(box: Sandbox, name: ShellName, { after = "", flags = [], edit }: Options = {}) {
  box.write(`${box.home}/.config/secondlook/policy.toml`, POLICY);
  // Else fish starts a background job to fill this folder.
  box.write(`${box.home}/.local/share/fish/generated_completions/none`, "");
  const snippet = await snippetFor(box, ["init", name, ...flags]);
  box.write(
    `${box.home}/${SHELLS[name].file}`,
    [SHELLS[name].start, edit?.(snippet, box) ?? snippet, after, ""].join("\n"),
  );
}
