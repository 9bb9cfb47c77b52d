import { homeOf } from "../../base/paths.ts";
import { cutAfter } from "../../base/text.ts";
import { ANY_NUMBER, expandBraces } from "./braces.ts";
import { Fields } from "./fields.ts";
import { type Frame, nested, subshell } from "./frame.ts";
import { type Syntax, scriptsWithin } from "./parse.ts";
import type { VariableValue } from "./scope.ts";
import { parameterValue, variableValue } from "./variables.ts";
import type { Stream, Word } from "./word.ts";

type Part = Syntax.WordPart;

const SHOWN_SOURCE = 60;
/** What these print is a plain name, and never the start of a path. */
const PRINT_NAMES = ["date", "uuidgen", "seq", "hostname", "uname", "nproc", "basename"];

const literalPart = (text: string, value = text): Part => ({ type: "Literal", pos: 0, end: 0, text, value });

/** Walks the substitutions under a node whose own value does not matter. */
export function runSubstitutions(node: Syntax.SyntaxNode, frame: Frame): void {
  for (const script of scriptsWithin(node)) frame.walk.run(script, subshell(frame));
}

function substitute(part: Syntax.CommandExpansionPart | Syntax.ProcessSubstitutionPart, frame: Frame): VariableValue {
  const stream: Stream = (part.script && frame.walk.run(part.script, subshell(frame))) ?? { origin: "program" };
  const isPipe = part.type === "ProcessSubstitution";
  if (stream.text !== undefined && !isPipe) return { items: [stream.text.trimEnd()] };
  const isName = !isPipe && PRINT_NAMES.includes(stream.producer ?? "");
  const mayBeEmpty = !isPipe && (!isName || stream.producer === "basename");
  return {
    items: [frame.walk.holes.mark({ source: cutAfter(part.text, SHOWN_SOURCE), mayBeEmpty, stream, isPipe, isName })],
  };
}

function operandsOf(operation: Syntax.ParameterOperation): (Syntax.Word | undefined)[] {
  if (operation.type === "Replace") return [operation.pattern, operation.replacement];
  if (operation.type === "Slice") return [operation.offset, operation.length];
  return "operand" in operation ? [operation.operand] : [];
}

function parameter(part: Syntax.ParameterExpansionPart, frame: Frame): VariableValue {
  const { operation, index } = part;
  const words = operation ? operandsOf(operation) : [];
  if (index) runSubstitutions(index, frame);
  if (operation && words.length === 0) runSubstitutions(operation, frame);
  const operands = words.flatMap((word) => (word ? expandWhole(word, nested(frame)).marked : []));
  return parameterValue(part, operands, frame);
}

function addValue({ items, isGlob }: VariableValue, quoted: boolean, fields: Fields, frame: Frame): void {
  frame.walk.budget.spendWords(items.length - 1);
  items.forEach((item, index) => {
    frame.walk.budget.spendText(item.length);
    if (index > 0) fields.end();
    if (quoted) fields.addQuoted(item, isGlob);
    else fields.addUnquoted(item, frame.scope.get("IFS")?.items[0]);
  });
}

function addPart(part: Part, quoted: boolean, fields: Fields, frame: Frame): void {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      fields.addQuoted(part.value);
      break;
    case "DoubleQuoted":
    case "LocaleString":
      if (part.parts.length === 0) fields.addQuoted("");
      for (const child of part.parts) addPart(child, true, fields, frame);
      break;
    case "SimpleExpansion":
      addValue(variableValue(part.text.slice(1), frame), quoted, fields, frame);
      break;
    case "ParameterExpansion":
      addValue(parameter(part, frame), quoted, fields, frame);
      break;
    case "CommandExpansion":
    case "ProcessSubstitution":
      addValue(substitute(part, frame), quoted, fields, frame);
      break;
    case "ArithmeticExpansion":
      runSubstitutions(part, frame);
      fields.addQuoted(frame.walk.holes.mark({ source: "$((...))", mayBeEmpty: false, isName: true }));
      break;
    default:
      if (part.parts) runSubstitutions(part, frame);
      fields.addQuoted(part.text, !quoted && part.type !== "BraceExpansion");
  }
}

function tildeFolder(name: string, frame: Frame): string {
  const folderIn = (variable: string) => variableValue(variable, frame).items.join("");
  if (name === "") return folderIn("HOME");
  if (name === "+" || name === "-") return folderIn(name === "+" ? "PWD" : "OLDPWD");
  return frame.walk.home.endsWith(`/${name}`) ? frame.walk.home : homeOf(name);
}

/** Also after `name=`, as bash does for `of=~/disk.img`. */
function withTilde(parts: readonly Part[], frame: Frame): readonly Part[] {
  const [first] = parts;
  if (first?.type !== "Literal" || !first.text.includes("~")) return parts;
  const [whole, key = "", name = ""] = /^(\w+=)?~([a-z_][\w.-]*|[+-]?)(?=\/|$)/i.exec(first.text) ?? [];
  if (!whole || (whole === first.text && parts.length > 1)) return parts;
  return [literalPart(first.text, key + tildeFolder(name, frame) + first.value.slice(whole.length)), ...parts.slice(1)];
}

function braceAtoms(part: Part): (string | Part)[] {
  if (part.type !== "BraceExpansion") return [part];
  const inside = (part.parts ?? [literalPart(part.text.slice(1, -1))]).flatMap((child) => {
    if (child.type !== "Literal") return braceAtoms(child);
    return (child.text.match(/\\?./gs) ?? []).map((text): string | Part => {
      if (text === "*" || text === "?") return globPart(text);
      return text.length > 1 ? literalPart(text, text.slice(1)) : text;
    });
  });
  return ["{", ...inside, "}"];
}

const globPart = (text: string): Part => ({ type: "Glob", kind: "star", pos: 0, end: 0, text, value: text });
const partFor = (text: string): Part => (text === ANY_NUMBER ? globPart(text) : literalPart(text));

/** Joins neighbouring text, so that a tilde is seen together with what follows it. */
function fromAtoms(atoms: readonly (string | Part)[]): Part[] {
  const parts: Part[] = [];
  for (const atom of atoms) {
    const part = typeof atom === "string" ? partFor(atom) : atom;
    const last = parts.at(-1);
    if (last?.type !== "Literal" || part.type !== "Literal") parts.push(part);
    else parts[parts.length - 1] = literalPart(last.text + part.text, last.value + part.value);
  }
  return parts;
}

function partsOf(word: Syntax.Word): readonly Part[] {
  const parts = word.parts ?? [literalPart(word.text, word.value)];
  const last = parts.at(-1);
  if (last?.type !== "Literal" || !last.text.endsWith("\r")) return parts;
  // The rest of a CRLF line end, which a terminal or a shell on Windows drops.
  return [
    ...parts.slice(0, -1),
    ...(last.text === "\r" ? [] : [literalPart(last.text.slice(0, -1), last.value.slice(0, -1))]),
  ];
}

/** The arguments that a typed word becomes. */
export function expandWord(word: Syntax.Word, frame: Frame): Word[] {
  const { holes, budget } = frame.walk;
  const parts = partsOf(word);
  const variants = parts.some((part) => part.type === "BraceExpansion")
    ? expandBraces(parts.flatMap(braceAtoms), budget).map(fromAtoms)
    : [parts];

  const fields = new Fields();
  for (const variant of variants) {
    for (const part of withTilde(variant, frame)) addPart(part, false, fields, frame);
    fields.end();
  }

  if (fields.all.length > 1) return fields.all.map(({ marked, isGlob }) => holes.word(marked, isGlob));
  const span =
    frame.offset === undefined ? undefined : { start: frame.offset + word.pos, end: frame.offset + word.end };
  return fields.all.map(({ marked, isGlob }) => holes.word(marked, isGlob, word.text, span));
}

function joined(parts: readonly Part[], frame: Frame): string {
  const fields = new Fields();
  for (const part of parts) addPart(part, true, fields, frame);
  return fields.all.map((field) => field.marked).join(" ");
}

/** A word that the shell does not split: the value of an assignment, a here-string. */
export const expandWhole = (word: Syntax.Word, frame: Frame): Word =>
  frame.walk.holes.word(joined(withTilde(partsOf(word), frame), frame), false, word.text);

/** A heredoc's text as its reader gets it, in marked form. */
export function expandHeredoc({ body, delimiter, operator }: Syntax.HereDoc, frame: Frame): string {
  let { text } = body;
  if (!delimiter?.quoted) text = body.parts ? joined(body.parts, frame) : text.replace(/\\(?:([$`\\])|\n)/g, "$1");
  frame.walk.budget.spendText(text.length);
  return operator === "<<-" ? text.replace(/^\t+/gm, "") : text;
}
