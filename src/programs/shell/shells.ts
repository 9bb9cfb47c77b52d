import { isSocket } from "../../base/paths.ts";
import { SHELLS } from "../../base/shells.ts";
import { type CodeSource, program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { LEADING, parseOptions } from "../../syntax/options.ts";
import { asScript, type Launch } from "../../syntax/shell/launch.ts";
import { inArgument, inOperand, interpreted, scriptOrStdin } from "../code-sources.ts";
import { remoteShell } from "../network/sockets.ts";
import { hasOnly } from "../operands.ts";
import { wipesAppData } from "../shared-rules.ts";

const OPTIONS = "c|command o= O= rcfile= init-file= -abefhiklmnprstuvxBCEHPT login norc noprofile posix";

function codeOf({ invocation }: Call): CodeSource[] {
  // `+x` and `+o name` turn options off.
  const args = invocation.args.filter(
    ({ text }, at, all) => !/^\+[a-zA-Z]+$/.test(text) && !/^\+[oO]$/.test(all[at - 1]?.text ?? ""),
  );
  const { flags, operands } = parseOptions(args, OPTIONS, LEADING);
  if (flags.has("n", "version", "help")) return [];
  const [word, , ...rest] = operands;
  const attached = flags.value("command");
  if (attached) return [inArgument("shell", attached)];
  if (flags.has("c")) return word ? [{ language: "shell", from: "argument", word, args: rest }] : [];
  return flags.has("s") ? [{ language: "shell", from: "stdin", args: operands }] : scriptOrStdin("shell", operands);
}

/** PowerShell takes any prefix of an option's name, in any case. What follows `-File` or `-Command` is not its own. */
function powerShellCode(call: Call): CodeSource[] {
  const { args } = call.invocation;
  const mode = args.find(({ text }) => /^-(?:e|ec|en[a-z]*|f|file|c|command)$/i.test(text));
  if (mode && /^-e/i.test(mode.text)) return [{ language: "other", from: "argument", word: mode, origin: "decoded" }];
  const runsDownload = /\b(?:iex|Invoke-Expression) ?\(\(?(?:iwr|irm|Invoke-[WR]|New-Object \S{0,12}WebClient)/i;
  const word = args.find(({ text }) => runsDownload.test(text));
  return word ? [{ language: "other", from: "argument", word, origin: "download" }] : interpreted("other", call, ["c"]);
}

function windowsCommand({ invocation: { args } }: Call): Launch[] {
  const at = args.findIndex(({ text }) => /^(?:-c(?:ommand)?|\/[ck])$/i.test(text));
  return at < 0 ? [] : asScript(args.slice(at + 1));
}

export default [
  program({
    names: SHELLS,
    options: OPTIONS,
    style: LEADING,
    runs: codeOf,
    isComplete: (call) => hasOnly("c e u x o")(call) && call.flags.has("c") && call.operands[0]?.kind === "literal",
    rules: () => [
      remoteShell(
        ({ flags, invocation }) => flags.has("i") && invocation.redirects.some(({ target }) => isSocket(target.text)),
      ),
    ],
  }),
  program({ names: ["at", "batch"], runs: () => [{ language: "shell", from: "stdin" }] }),
  program({
    names: ["pwsh", "powershell"],
    options: "c|Command|command=",
    style: { ...LEADING, singleDash: true },
    launches: windowsCommand,
    runs: powerShellCode,
  }),
  // Windows's shell, and Android's way to its services.
  program({ names: ["cmd"], launches: windowsCommand, subcommands: [wipesAppData("* package clear !--cache-only")] }),
  program({ names: ["iex", "Invoke-Expression"], runs: (call) => inOperand("other", call) }),
];
