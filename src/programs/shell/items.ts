import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { LEADING_GNU } from "../../syntax/options.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import { asCommand, type Launch } from "../../syntax/shell/launch.ts";
import { quote, type Stream, type Word } from "../../syntax/shell/word.ts";
import { valuesOf } from "../operands.ts";
import { showsAll } from "../text/excerpts.ts";

const MOST_ITEMS_SPELLED_OUT = 200;

/** The entries of a stream in marked form: each one where the line spells them out, else a hole for them all. */
function itemsOf(stream: Stream | undefined, separator: RegExp, { holes }: Knowledge): string[] {
  const items = stream?.text?.split(separator).filter(Boolean);
  if (items?.length && items.length <= MOST_ITEMS_SPELLED_OUT) return items;
  return [holes.itemOf(stream ?? { origin: "program" })];
}

function fill(template: string, placeholder: string | RegExp, item: string, { budget }: Knowledge): string {
  budget.spendWords(1);
  budget.spendText(template.length);
  return template.replaceAll(placeholder, () => {
    budget.spendText(item.length);
    return item;
  });
}

export const filledIn = (words: readonly Word[], placeholder: string | RegExp, item: string, known: Knowledge) =>
  words.map((word) => {
    const marked = fill(word.marked, placeholder, item, known);
    return marked === word.marked ? word : known.holes.wordOrGlob(marked);
  });

const XARGS_OPTIONS = `I|J= i|replace=? a|arg-file= d|delimiter= E= e|eof=? L= l|max-lines=? n|max-args= P|max-procs=
  s|max-chars= R= S= process-slot-var= 0|null r|no-run-if-empty -optx`;

function startedByXargs({ flags, operands, invocation: { stdin } }: Call, known: Knowledge): Launch[] {
  if (operands.length === 0 || flags.has("help")) return [];
  const input: Stream | undefined = flags.has("arg-file") ? { origin: "file" } : stdin;
  const placeholder = (flags.value("I") ?? flags.value("replace"))?.marked ?? (flags.has("replace") ? "{}" : "");
  const items = itemsOf(input, placeholder || flags.has("null", "delimiter") ? /\n/ : /\s+/, known);
  const commands = placeholder
    ? items.map((item) => filledIn(operands, placeholder, item, known))
    : [[...operands, ...items.map((item) => known.holes.wordOrGlob(item))]];
  return commands.flatMap((words) => asCommand(words, { takesStdin: true }));
}

export const PLACEHOLDERS = /\{\d?(?:\.|\/|\/\/|\/\.)?\}/g;
const PARALLEL_OPTIONS = `j|jobs|P|max-procs= n|max-args= N= L= I= a|arg-file= S|sshlogin= d|delimiter= C|colsep= delay=
  timeout= joblog= results= halt= retries= block= tmpdir= workdir= env= dry-run|dryrun -0kuvXm will-cite tty pipe bar eta progress tag line-buffer keep-order`;

function startedByParallel({ flags, operands, invocation: { stdin } }: Call, known: Knowledge): Launch[] {
  if (flags.has("dry-run", "help", "version")) return [];
  const at = operands.findIndex(({ text }) => /^::::?\+?$/.test(text));
  const listed =
    operands[at]?.text === ":::" ? operands.slice(at + 1).filter(({ text }) => !text.startsWith(":::")) : [];
  const items = listed.length > 0 ? listed.map((word) => word.marked) : itemsOf(stdin, /\n/, known);

  const command = operands.slice(0, at < 0 ? undefined : at);
  const template = command
    .map((word) => (command.length > 2 && /\s/.test(word.text) ? quote(word.marked) : word.marked))
    .join(" ");
  const placeholder = flags.value("I")?.marked ?? PLACEHOLDERS;
  const machine = flags.has("sshlogin") ? "remote" : undefined;
  return items.map((item): Launch => {
    const argument = /[\s;&|<>()'"`$\\]/.test(item) ? quote(item) : item;
    const filled = fill(template, placeholder, argument, known);
    const withItem = filled !== template || flags.has("pipe") ? filled : `${template} ${argument}`;
    // With no command, each item is one.
    return { script: template ? withItem : item, machine, takesStdin: true };
  });
}

/** Programs that start a command for each item of a list. */
export default [
  program({
    names: ["xargs"],
    options: XARGS_OPTIONS,
    style: LEADING_GNU,
    launches: startedByXargs,
    shows: showsAll,
    text: valuesOf("delimiter"),
    onlyReads: { unlessOption: ["process-slot-var"] },
  }),
  program({ names: ["parallel"], options: PARALLEL_OPTIONS, style: LEADING_GNU, launches: startedByParallel }),
];
