import { LEADING_GNU, parseOptions } from "../../syntax/options.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import { asCommand, type Launch, type Unwrapper } from "../../syntax/shell/launch.ts";
import { literal, quote, type Stream, soleHole, type Word } from "../../syntax/shell/word.ts";
import { readSearch } from "../old/searches.ts";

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

const filledIn = (words: readonly Word[], placeholder: string | RegExp, item: string, known: Knowledge) =>
  words.map((word) => {
    const marked = fill(word.marked, placeholder, item, known);
    return marked === word.marked ? word : known.holes.wordOrGlob(marked);
  });

const XARGS_OPTIONS = `I|J= i|replace=? a|arg-file= d|delimiter= E= e|eof=? L= l|max-lines=? n|max-args= P|max-procs=
  s|max-chars= R= S= process-slot-var= 0|null`;

const xargs: Unwrapper = ({ args, stdin }, known) => {
  const { flags, operands } = parseOptions(args, XARGS_OPTIONS, LEADING_GNU);
  if (operands.length === 0 || flags.has("help")) return [];
  const input: Stream | undefined = flags.has("arg-file") ? { origin: "file" } : stdin;
  const placeholder = (flags.value("I") ?? flags.value("replace"))?.marked ?? (flags.has("replace") ? "{}" : "");
  const items = itemsOf(input, placeholder || flags.has("null", "delimiter") ? /\n/ : /\s+/, known);
  const commands = placeholder
    ? items.map((item) => filledIn(operands, placeholder, item, known))
    : [[...operands, ...items.map((item) => known.holes.wordOrGlob(item))]];
  return commands.flatMap((words) => asCommand(words, { takesStdin: true }));
};

const PLACEHOLDERS = /\{\d?(?:\.|\/|\/\/|\/\.)?\}/g;
const PARALLEL_OPTIONS = `j|jobs|P|max-procs= n|max-args= N= L= I= a|arg-file= S|sshlogin= d|delimiter= C|colsep= delay=
  timeout= joblog= results= halt= retries= block= tmpdir= workdir= env= dry-run|dryrun`;

const parallel: Unwrapper = ({ args, stdin }, known) => {
  const { flags, operands } = parseOptions(args, PARALLEL_OPTIONS, LEADING_GNU);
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
    const script = !template ? item : filled !== template || flags.has("pipe") ? filled : `${template} ${argument}`;
    return { script, machine, takesStdin: true };
  });
};

const find: Unwrapper = (invocation, known) => {
  const search = readSearch(invocation);
  if (!search?.commands.length) return [];
  const [item = ""] = itemsOf({ origin: "program", listing: search, producer: invocation.program }, /\n/, known);
  return search.commands.flatMap((words) =>
    asCommand(filledIn(words, PLACEHOLDERS, item, known), { takesStdin: true }),
  );
};

/** `kill $(pgrep name)` does what `pkill name` does. */
const kill: Unwrapper = ({ args }) => {
  const signal = args.filter(({ text }) => /^(?:-|[A-Z]+\d?$)/.test(text)).slice(0, 2);
  const searches = args.map((word) => soleHole(word)?.stream?.processes);
  return searches.flatMap((search) => (search ? asCommand([literal("pkill"), ...signal, ...search]) : []));
};

/** Programs that start a command for each item of a list. */
export const perItem = (): Record<string, Unwrapper> => ({ xargs, parallel, "find|bfs|fd|fdfind": find, kill });
