import { codeSources } from "../engine/code.ts";
import type { Analysis } from "../model/analysis.ts";
import type { CodeSource } from "../model/program.ts";
import { isUsualProgram } from "../policy/commands.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";

/** Modules of Python's own that only compute. */
const PLAIN_MODULES = [
  ...["abc", "bisect", "cmath", "collections", "copy", "csv", "dataclasses", "datetime", "decimal", "difflib", "enum"],
  ...["fractions", "functools", "hashlib", "heapq", "itertools", "json", "math", "pprint", "random", "re"],
  ...["statistics", "string", "sys", "textwrap", "time", "typing", "unicodedata", "uuid"],
];

const IMPORTS = /\bfrom\s+(\S+)\s+import\b|\bimport\b([^;\n#]*)/g;

/** Ways to reach code that no import names. */
const INDIRECT =
  /\b(?:exec|eval|getattr|globals|locals|vars|breakpoint|modules|os)\b|(?<!re\.)\bcompile\b|(?:\b_|\.)_(?!(?:name|main|init)__)|[\uE000-\uF8FF]/;

/** All that such code can change, it changes through `open`, and the engine lists that among the line's effects. */
function isPlainPython(code: string): boolean {
  const modules = [...code.matchAll(IMPORTS)].flatMap(([, from, names = ""]) => from ?? names.split(","));
  return modules.every((name) => PLAIN_MODULES.includes(name.trim().split(/[\s.]/)[0] ?? "")) && !INDIRECT.test(code);
}

/** Does the command run only code that the engine has read, and that has no way to do more than it found? */
export function runsPlainCode(invocation: Invocation, analysis: Analysis): boolean {
  const isPlain = (source: CodeSource) => {
    const code =
      source.from === "stdin" ? invocation.stdin?.text : source.from === "argument" ? source.word.marked : undefined;
    return source.language === "python" && code !== undefined && isPlainPython(code);
  };
  if (!/^python[\d.]*$/.test(invocation.program) || !isUsualProgram(invocation) || invocation.elevated) return false;
  const sources = codeSources(invocation);
  return sources.length > 0 && sources.every(isPlain);
}
