import { resolvePath } from "../../base/paths.ts";
import { analyse } from "../../engine/analyse.ts";
import { codeSources } from "../../engine/code.ts";
import type { Analysis } from "../../model/analysis.ts";
import type { Effect } from "../../model/effect.ts";
import type { CodeSource } from "../../model/program.ts";
import { isUsualProgram } from "../../programs/complete.ts";
import { findShellTrick } from "../../programs/shell/variables.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";

/** The engine may only have skimmed a longer script. */
const LONGEST_CODE = 12_000;

/** Modules of Python's own that only compute. */
const PLAIN_MODULES = [
  ...["abc", "bisect", "cmath", "collections", "copy", "csv", "dataclasses", "datetime", "decimal", "difflib", "enum"],
  ...["fractions", "functools", "hashlib", "heapq", "itertools", "json", "math", "pprint", "random", "re"],
  ...["statistics", "string", "sys", "textwrap", "time", "typing", "unicodedata", "uuid"],
];

const IMPORTS = /\bfrom\s+(\S+)\s+import\b|\bimport\b([^;\n#]*)/g;

/** Ways for Python code to do what reading it does not show. */
const INDIRECT = [
  /\b(?:exec|eval|getattr|globals|locals|vars|breakpoint|modules|builtins|os)\b|(?<!re\.)\bcompile\b/,
  // Private and special names lead to any module.
  /(?:\b_|\.)_(?!(?:name|main|init)__)/,
  // `open` under another name, or with a mode that is not spelled out.
  /\bopen\b(?!\([^,()*]*(?:\)|, ?(?:mode=|encoding=)?['"][\w+-]+['"][,)]))/,
  // Text that the shell fills in.
  /[\uE000-\uF8FF]/,
];

/** Such code can change nothing but through `open`, which the engine lists among the line's effects. */
function isPlainPython(code: string): boolean {
  const modules = [...code.matchAll(IMPORTS)].flatMap(([, from, names = ""]) => from ?? names.split(","));
  const isPlainModule = (name: string) => PLAIN_MODULES.includes(name.trim().split(/[\s.]/)[0] ?? "");
  return modules.every(isPlainModule) && !INDIRECT.some((way) => way.test(code));
}

/** Every command of such a script is among the line's invocations, and is judged there. */
function isPlainShell(code: string): boolean {
  const { errors, limit } = analyse(code, { cwd: "", home: undefined });
  return errors.length === 0 && !limit && !findShellTrick(code);
}

export const pathOf = (source: CodeSource, { cwd }: Invocation): string | undefined =>
  source.from === "file" && source.word.kind === "literal" ? resolvePath(source.word.text, cwd) : undefined;

const changes = (effect: Effect, path: string) =>
  (effect.kind === "write" && effect.target.path === path) ||
  (effect.kind === "move" && effect.destination.path === path);

/** What a file holds when it is run: what is on the disk, or what `cat > file <<EOF` has just put there. */
function textOfFile(path: string, runner: Invocation, { effects, invocations, sources }: Analysis): string | undefined {
  const [write, another] = effects.filter((effect) => changes(effect, path));
  if (!write) return sources.get(path);
  const { invocation } = write;
  const isWhole = write.kind === "write" && write.mode === "replace" && !another;
  const isCopyOfInput = invocation.program === "cat" && invocation.args.length === 0;
  const comesFirst = invocations.indexOf(invocation) < invocations.indexOf(runner);
  return isWhole && isCopyOfInput && comesFirst ? invocation.stdin?.text : undefined;
}

function textOf(source: CodeSource, runner: Invocation, analysis: Analysis): string | undefined {
  if (source.from !== "file") return source.from === "stdin" ? runner.stdin?.text : source.word.marked;
  const path = pathOf(source, runner);
  return path && textOfFile(path, runner, analysis);
}

/** Does the command run only code that the engine has read whole, and that has no way to do more than was found? */
export function runsPlainCode(invocation: Invocation, analysis: Analysis): boolean {
  const isPlain = (source: CodeSource) => {
    const code = textOf(source, invocation, analysis);
    if (!code || code.length > LONGEST_CODE) return false;
    const isRunByName = source.from === "file" && source.word === invocation.name;
    const program = isRunByName ? /^#! ?(?:\/usr)?\/bin\/(?:env )?(\S+)\n/.exec(code)?.[1] : invocation.program;
    if (!isRunByName && !isUsualProgram(invocation)) return false;
    // A file that this line writes and runs by its name is read only if it is a shell script.
    const wasRead = !isRunByName || [...analysis.sources.values()].includes(code);
    if (/^python[\d.]*$/.test(program ?? "")) return wasRead && isPlainPython(code);
    return (program === "sh" || program === "bash") && isPlainShell(code);
  };
  // An option such as `-i`, `-m` or `--rcfile` makes an interpreter run more.
  const first = invocation.args[0]?.text ?? "";
  const hasOptions = isUsualProgram(invocation) && first.startsWith("-") && !["-", "-c", "-u", "-e"].includes(first);
  const sources = invocation.elevated || hasOptions ? [] : codeSources(invocation);
  return sources.length > 0 && sources.every(isPlain);
}
