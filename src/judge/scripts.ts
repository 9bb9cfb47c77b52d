// The text of the scripts and recipes that a line runs, for a model that may read it.
import { attempt } from "../base/attempt.ts";
import { followLinks } from "../base/os/links.ts";
import { textAt } from "../base/parsed.ts";
import { basename, resolvePath } from "../base/paths.ts";
import { codeSources } from "../engine/code.ts";
import { holdsSecret } from "../facts/secrets/on-disk.ts";
import { type Analysis, scriptOf } from "../model/analysis.ts";
import type { Masker } from "./masking.ts";

type NamedText = readonly [name: string, text: string];

/** With the rest of the prompt, this fits the 4,096 tokens that Ollama gives a model by default. */
const MOST_CHARACTERS = 7000;
const MOST_SCRIPTS = 8;

const CODE_ENDING = /\.(?:(?:ba|z)?sh|py|[cm]?[jt]s|rb|pl|php|sql)$/;
const SETTINGS_NAME = /^\.|(?:^|[._-])(?:env|conf|cfg|ini|config|settings|vars)(?:\.\w+)?$/i;
/** A blank line, a comment, or a name that is given a plain value. */
const NO_COMMAND = /^(?:(?:export\s+)?\w+\s*=\s*(?:"[^"`(]*"|'[^']*'|[^\s`(]+)?\s*)?(?:#.*)?$/;

/** A secret in a script is masked. A file that is a secret by its name or place, or only sets values, stays here. */
const staysHere = ([path, text]: NamedText) =>
  [path, followLinks(path)].some((each) => holdsSecret(each, Buffer.alloc(0))) ||
  text.split("\n").every((line) => line.length < MOST_CHARACTERS && NO_COMMAND.test(line.trim()));

/** The files that the line gives to a shell or an interpreter, or starts by name. */
export const filesRunBy = ({ invocations, optional }: Analysis) =>
  [...invocations, ...optional].flatMap((invocation) =>
    codeSources(invocation).flatMap((source) => {
      const path = source.from === "file" && resolvePath(source.word.text, invocation.cwd);
      return path ? { path, isSourced: source.isSourced } : [];
    }),
  );

const indentOf = (line: string) => line.search(/\S|$/);

/** The lines that define a target of make, just or task, with what is indented below them. */
function recipeIn(text: string, target: string): string {
  let depth: number | undefined;
  const belongs = (line: string) => {
    if (depth !== undefined && (indentOf(line) > depth || /^(?:$|#|ifn?(?:eq|def)\b|else\b|endif\b)/.test(line)))
      return true;
    const [head = "", rest] = line.split(/:(?=[\s:]|$)/);
    const isNamed = rest !== undefined && !line.startsWith("\t") && head.split(/[\s"'@]+/).includes(target);
    depth = isNamed || line.startsWith(`${target}:`) ? indentOf(line) : undefined;
    return depth !== undefined;
  };
  return text.split("\n").filter(belongs).join("\n");
}

/** Only the recipe that runs: the rest of its file is settings, or would be taken for what the line does. */
function recipeNamed(name: string, files: readonly NamedText[]): NamedText {
  const [, file, target = ""] = /^(.+)'s "(.+)"$/s.exec(name) ?? [];
  const texts = files
    .filter(([path]) => file && (basename(path) === basename(file) || /\.(?:mk|just)$/.test(path)))
    .map(([, text]) =>
      file === "package.json"
        ? textAt(
            attempt(() => JSON.parse(text)),
            "scripts",
            target,
          )
        : recipeIn(text, target),
    );
  return [name, texts.filter(Boolean).join("\n")];
}

/** Comments go first, so that padding cannot hide the code. Then the middle goes. */
function shortened(text: string, length: number): string {
  if (text.length <= length) return text;
  const code = text
    .split("\n")
    .map((line) => line.trimEnd())
    .filter((line) => !/^\s*(?:#|\/\/|-- |$)/.test(line))
    .join("\n");
  if (code.length <= length) return code;
  // Half a line could be half a secret, which nothing would recognise.
  const start = code.slice(0, code.lastIndexOf("\n", length / 2) + 1);
  const end = code.slice(code.indexOf("\n", code.length - length / 2) + 1 || code.length);
  return `${start}[the middle is left out]\n${end}`;
}

/** Each script's text by its name, masked by `redact`. Of all that the analysis has read, only code that runs is given. */
export function scriptTexts(analysis: Analysis, redact: Masker) {
  const { sources, invocations, optional, effects, cwd } = analysis;
  const started = new Set(filesRunBy(analysis).flatMap(({ path, isSourced }) => (isSourced ? [] : path)));
  // What is sourced or imported may be settings in the form of code.
  const isCode = (path: string) => started.has(path) || (CODE_ENDING.test(path) && !SETTINGS_NAME.test(basename(path)));
  const files = [...sources].filter((file) => !staysHere(file));
  const names = new Set([...invocations, ...optional, ...effects].flatMap((part) => scriptOf(part)?.name ?? []));
  const scripts = [
    ...[...names].slice(0, 4 * MOST_SCRIPTS).map((name) => recipeNamed(name, files)),
    ...files.filter(([path]) => isCode(path)),
  ]
    .filter(([, text]) => text.trim() !== "")
    .slice(0, MOST_SCRIPTS);

  // The short ones come first, and leave what they do not need to the long ones.
  let room = MOST_CHARACTERS;
  const entries = scripts
    .toSorted(([, a], [, b]) => a.length - b.length)
    .map(([name, text], at) => {
      const share = Math.floor(room / (scripts.length - at));
      const shown = shortened(redact(shortened(text.trim(), 3 * share), true), share);
      room -= shown.length;
      return [redact(name.replace(`${cwd}/`, "")), shown];
    });
  return entries.length > 0 ? (Object.fromEntries(entries) as Record<string, string>) : undefined;
}
