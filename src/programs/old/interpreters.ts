import type { CodeSource } from "../../model/program.ts";
import { LEADING, type OptionList, type OptionStyle, parseOptions } from "../../syntax/options.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";
import type { Finder } from "./code-sources.ts";

type Language = CodeSource["language"];

function scriptOrStdin(language: Language, [word, ...args]: readonly Word[]): CodeSource[] {
  const isStdin = !word || /^(?:-|\/dev\/stdin|\/dev\/fd\/0|\/proc\/self\/fd\/0)$/.test(word.text);
  return [isStdin ? { language, from: "stdin", args } : { language, from: "file", word, args }];
}

const shell: Finder = (words) => {
  const args = words.filter(
    (word, at) => !/^\+[a-zA-Z]+$/.test(word.text) && !/^\+[oO]$/.test(words[at - 1]?.text ?? ""),
  );
  const { flags, operands } = parseOptions(args, "c|command o= O= rcfile= init-file=", LEADING);
  if (flags.has("n", "version", "help")) return [];
  const [word, , ...rest] = operands;
  const attached = flags.value("command");
  if (attached) return [{ language: "shell", from: "argument", word: attached }];
  if (flags.has("c")) return word ? [{ language: "shell", from: "argument", word, args: rest }] : [];
  return flags.has("s") ? [{ language: "shell", from: "stdin", args: operands }] : scriptOrStdin("shell", operands);
};

/** Runs the values of the option named `code`, as the lines of one program; else a script file; else standard input. */
const interpreter =
  (language: Language, options: OptionList, style?: OptionStyle): Finder =>
  (args) => {
    const { flags, operands } = parseOptions(args, options, { ...LEADING, ...style });
    const lines = flags.values("code").map((word) => word.marked);
    if (lines.length > 0) return [{ language, from: "argument", word: literal(lines.join("\n")), args: operands }];
    return flags.has("no-code", "version", "help") ? [] : scriptOrStdin(language, operands);
  };

/** Hands on the arguments behind one of these subcommands. */
export const behind =
  (subcommand: RegExp, finder: Finder, otherwise: Finder = () => []): Finder =>
  (args) => {
    const at = args.findIndex((arg) => subcommand.test(arg.text));
    return at < 0 ? otherwise(args) : finder(args.slice(at + 1));
  };

/** The first operand is the code itself. */
export const codeOperand =
  (language: Language, options: OptionList = ""): Finder =>
  (args) => {
    const { flags, operands } = parseOptions(args, options);
    const [word] = operands;
    if (flags.has("no-code")) return [];
    return [word && word.text !== "-" ? { language, from: "argument", word } : { language, from: "stdin" }];
  };

/** PowerShell takes any prefix of an option's name, in any case. What follows `-File` or `-Command` is not its own. */
const powerShell: Finder = (args) => {
  const mode = args.find(({ text }) => /^-(?:e|ec|en[a-z]*|f|file|c|command)$/i.test(text));
  if (mode && /^-e/i.test(mode.text)) return [{ language: "other", from: "argument", word: mode, origin: "decoded" }];
  const runsDownload = /\b(?:iex|Invoke-Expression) ?\(\(?(?:iwr|irm|Invoke-[WR]|New-Object \S{0,12}WebClient)/i;
  const word = args.find(({ text }) => runsDownload.test(text));
  if (word) return [{ language: "other", from: "argument", word, origin: "download" }];
  return interpreter("other", "c|Command|command|code=", { singleDash: true })(args);
};

export function interpreters(): Record<string, Finder> {
  const nodeOptions =
    "e|eval|p|print|pe|code= r|require= import= loader= input-type= env-file= c|check|v|test|run|no-code";
  const node = interpreter("javascript", nodeOptions, { singleDash: true });
  const php = interpreter("php", "r|code= d= c= l|S|no-code");
  const awk = codeOperand("awk", "F|field-separator= v|assign= i|include= f|file|no-code=");
  return {
    "sh|bash|zsh|dash|ash|ksh|mksh|fish|csh|tcsh|yash|rbash": shell,
    "source|.": (args) => scriptOrStdin("shell", args),
    "at|batch": () => [{ language: "shell", from: "stdin" }],
    "iex|Invoke-Expression": codeOperand("other"),
    uv: behind(/^run$/, (args) => (args.at(-1)?.text === "-" ? [{ language: "python", from: "stdin" }] : [])),
    "python|pypy|ipython|py": interpreter("python", "c|code= m|no-code= W= X="),
    "node|nodejs|tsx|ts-node|zx": node,
    bun: behind(/^run$/, node, (args) => (args[0]?.text.startsWith("-") === false ? [] : node(args))),
    deno: behind(/^eval$/, codeOperand("javascript"), behind(/^run$/, node)),
    "ruby|jruby|irb": interpreter("ruby", "e|code= r= I= C= E= i=? F=? c|no-code"),
    perl: interpreter("perl", "e|E|code= M= m= I= i=? F=? C=? c|no-code"),
    // Behind `--` come the arguments of a script on standard input.
    php: (args) => php(args[0]?.text === "--" ? [] : args),
    "lua|luajit": interpreter("lua", "e|code= l="),
    // Without a program on the line, awk's input is still only data.
    "awk|gawk|mawk|nawk": (args) => awk(args).filter((source) => source.from === "argument"),
    "pwsh|powershell": powerShell,
    Rscript: interpreter("r", "e|code="),
    "julia|osascript|elixir|groovy|tclsh|swift|guile|raku|nu|elvish|xonsh|crontab": interpreter(
      "other",
      "e|c|eval|code=",
    ),

    "make|gmake": (args) =>
      parseOptions(args, "f|file|makefile= C=")
        .flags.values("file")
        .flatMap((file) => scriptOrStdin("other", [file])),

    "rails|gitlab-rails": behind(
      /^(?:runner|r)$/,
      codeOperand("ruby", "e|environment="),
      behind(
        /^(?:console|c)$/,
        interpreter("ruby", "e= s|sandbox|no-code"),
        behind(/^db(?:console)?$/, interpreter("sql", "e=")),
      ),
    ),
    "manage.py|django-admin": behind(
      /^shell(?:_plus)?$/,
      interpreter("python", "c|command|code= i= settings="),
      behind(/^dbshell$/, interpreter("sql", "database=")),
    ),
    artisan: behind(/^tinker$/, interpreter("php", "execute|code="), behind(/^db$/, interpreter("sql", ""))),
  };
}
