import { basename, resolvePath } from "../base/paths.ts";
import type { Collector } from "../model/collector.ts";
import type { CodeSource } from "../model/program.ts";
import { describedCall, programNamed } from "../programs/look-up.ts";
import { reachedPython } from "../syntax/readers/languages/python-reach.ts";
import type { Invocation, Script } from "../syntax/shell/invocation.ts";
import { scriptStartedBy } from "../syntax/shell/launch.ts";
import { type Stream, textsOf, type Word } from "../syntax/shell/word.ts";

/** A file of code that a command runs. */
export interface ScriptFile {
  readonly language: CodeSource["language"];
  readonly text: string;
  readonly path: string;
  readonly script: Script;
}

/** Beyond this, code in another language than the shell's is a bundle or a dump. */
const LONGEST_CODE = 256 * 1024;

/** What a package manager has installed is a program, and not one of the user's scripts. */
const INSTALLED = /\/(?:node_modules|(?:site|dist)-packages)\/|^\/(?:usr\/)?(?:s?bin|lib\w*|share)\//;

const LOSING_STATEMENT = /^[ \t]*(?:drop|truncate|delete|update|alter)\b[^;]*/gim;
const UNINDENTED = /^\w.{0,300}$/gm;
const ACTS = /\b(?:import|require|rm\w*|remove\w*|unlink\w*|system|subprocess|exec\w*|spawn\w*)\b/;

/** Of a dump, one of each statement that may lose data. Of a bundle, the whole statements at its top level that may act. */
function excerptOf(text: string, language: CodeSource["language"]): string {
  if (language !== "sql") return (text.match(UNINDENTED) ?? []).filter((line) => ACTS.test(line)).join("\n");
  const byShape = new Map(
    text.match(LOSING_STATEMENT)?.map((each) => [each.replace(/'[^']*'|\b\d{2,}\b/g, "?"), each]),
  );
  return [...byShape.values(), ""].join(";\n");
}

/** A shell runs a text file that has no `#!` line itself. */
function languageOfFile(text: string, file: Word, invocation: Invocation): CodeSource["language"] {
  if (!text.startsWith("#!")) return "shell";
  const words = (text.slice(2, 128).split("\n")[0] ?? "").split(/\s+/).map(basename);
  const program = words.find((word) => programNamed(word)?.runs) ?? "";
  const described = describedCall({ ...invocation, program, args: [file] });
  return described?.program.runs?.(described.call)[0]?.language ?? "other";
}

/** The outermost command that hands this input on. In `ssh db psql < a.sql`, the file is opened where ssh runs. */
const openerOf = (invocation: Invocation, input: Stream): Invocation =>
  invocation.parent?.stdin === input ? openerOf(invocation.parent, input) : invocation;

/** The file behind a source of code, if the line names one that can be read here. */
export function scriptFileOf(
  source: CodeSource,
  stream: Stream,
  { invocation, around }: Collector,
): ScriptFile | undefined {
  const isUnchanged =
    stream.origin === "file" && [undefined, "cat", "pv"].includes(stream.producer) && stream.files?.length === 1;
  const file = isUnchanged ? stream.files?.[0] : undefined;
  const opener = openerOf(invocation, stream);
  const path = file?.kind === "literal" ? resolvePath(file.text, opener.cwd) : undefined;
  const script = file && scriptStartedBy(opener, file.text);
  const isRunByName = source.from === "file" && source.word === invocation.name;
  if (!path || !script || INSTALLED.test(path) || (source.language === "other" && !isRunByName)) return undefined;

  const whole = around.disk?.read(path);
  if (!whole) return undefined;
  const language = isRunByName ? languageOfFile(whole, file, invocation) : source.language;
  if (language === "shell") return { language, text: whole, path, script };
  const { args = [] } = source;
  const given = args.every(({ kind }) => kind === "literal") ? textsOf(args) : undefined;
  const reached = () => (language === "python" ? reachedPython(whole, given) : whole);
  const text = whole.length > LONGEST_CODE ? excerptOf(whole, language) : reached();
  return { language, text, path, script: { ...script, text } };
}
