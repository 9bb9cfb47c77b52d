import type { Language } from "../readers/action.ts";
import { byProgram } from "../shell/command.ts";
import type { Invocation } from "../shell/invocation.ts";
import { type OptionList, parseOptions } from "../shell/options.ts";
import type { Word } from "../shell/word.ts";

/** Code that a command runs, and how it gets there. `other` is a language that no reader knows. */
export type CodeSource = {
  readonly language: Language | "shell" | "other";
  /** The code's own arguments. */
  readonly args?: readonly Word[];
} & ({ readonly from: "argument" | "file"; readonly word: Word } | { readonly from: "stdin" });

type Finder = (args: readonly Word[]) => CodeSource[];

function scriptOrStdin(language: CodeSource["language"], [word, ...args]: readonly Word[]): CodeSource[] {
  const isStdin = !word || /^(?:-|\/dev\/stdin|\/dev\/fd\/0|\/proc\/self\/fd\/0)$/.test(word.text);
  return [isStdin ? { language, from: "stdin", args } : { language, from: "file", word, args }];
}

const shell: Finder = (words) => {
  const args = words.filter(
    (word, at) => !/^\+[a-zA-Z]+$/.test(word.text) && !/^\+[oO]$/.test(words[at - 1]?.text ?? ""),
  );
  const { flags, operands } = parseOptions(args, "c|command o= O= rcfile= init-file=", { stopAtOperand: true });
  if (flags.has("n", "version", "help")) return [];
  const [word, , ...rest] = operands;
  if (flags.has("c")) return word ? [{ language: "shell", from: "argument", word, args: rest }] : [];
  return flags.has("s") ? [{ language: "shell", from: "stdin", args: operands }] : scriptOrStdin("shell", operands);
};

/** Runs the values of the option named `code`; else a script file; else standard input. */
const interpreter =
  (language: CodeSource["language"], options: OptionList): Finder =>
  (args) => {
    const { flags, operands } = parseOptions(args, options, { stopAtOperand: true });
    const code = flags.values("code");
    if (code.length > 0) return code.map((word) => ({ language, from: "argument", word }));
    return flags.has("no-code", "version", "help") ? [] : scriptOrStdin(language, operands);
  };

/** Runs the values of the option named `code`, and standard input. */
const client =
  (language: Language, options: OptionList): Finder =>
  (args) => [
    ...parseOptions(args, options)
      .flags.values("code")
      .map((word): CodeSource => ({ language, from: "argument", word })),
    { language, from: "stdin" },
  ];

export const codeFinderOf = byProgram<Finder>(() => ({
  "sh|bash|zsh|dash|ash|ksh|mksh|fish|csh|tcsh|yash|rbash": shell,
  "source|.": (args) => scriptOrStdin("shell", args),
  "at|batch": () => [{ language: "shell", from: "stdin" }],
  "python|pypy": interpreter("python", "c|code= m|no-code= W= X="),
  "node|nodejs": interpreter("javascript", "e|eval|code= p|print r|require= c|check|no-code"),
  ruby: interpreter("ruby", "e|code= r= I= c|no-code"),
  perl: interpreter("perl", "e|E|code= M= I= i=? F=? c|no-code"),
  php: interpreter("php", "r|code= d= l|no-code"),
  psql: client("sql", "c|command|code= d= h= p= U= f="),
  "mysql|mariadb": client("sql", "e|execute|code= h= P= u= p=? D="),
}));

export function codeSources({ program, name, args }: Invocation): CodeSource[] {
  // `python3.12` is python.
  const finder = codeFinderOf(program) ?? codeFinderOf(program.replace(/[\d.]{1,8}$/, ""));
  if (finder) return finder(args);
  return name?.text.includes("/") ? [{ language: "other", from: "file", word: name, args }] : [];
}
