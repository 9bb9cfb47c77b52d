import { parseOptions } from "../../syntax/options.ts";
import type { Listing, Word } from "../../syntax/shell/word.ts";
import { literal } from "../../syntax/shell/word.ts";
import { findsOnlyCaches, matchesOnlyCaches } from "./caches.ts";
/** A search for files, and what it does with each. */
export interface Search extends Listing {
  readonly commands: readonly (readonly Word[])[];
  readonly deletes: boolean;
  /** Files that it writes its list to. */
  readonly reports: readonly Word[];
}

export const here = (roots: readonly Word[]) => (roots.length > 0 ? roots : [literal(".")]);

// Tests that leave next to everything in.
const BROAD = /^-(?:type|depth|mindepth|xdev|mount|print0?|ls|follow|noleaf|true|a|and|o|or)$/;
const TAKES_VALUE =
  /^-(?:i?(?:name|path|regex|wholename|lname)|printf|x?type|newer\w*|user|group|size|perm|[acm](?:time|min))$/;

/** The pattern of `-name`, if nothing widens the search again or acts before it. */
function soleName(args: readonly Word[]): string | undefined {
  const at = args.findIndex(({ text }) => /^-(?:i?name|delete|exec|ok|print)/.test(text));
  const widens = args.some(({ text }) => /^(?:-or?|-not|[!,])$/.test(text));
  const pattern = args[at]?.text.endsWith("name") && !widens ? args[at + 1] : undefined;
  return pattern?.kind === "unknown" ? undefined : pattern?.text;
}

export function readFind(args: readonly Word[]): Search {
  const roots: Word[] = [];
  const commands: Word[][] = [];
  const reports: Word[] = [];
  let [filtered, deletes, inExpression] = [false, false, false];
  let command: Word[] | undefined;

  for (let at = 0, word = args[0]; word; word = args[++at]) {
    const { text } = word;
    inExpression ||= /^(?:-(?![HLPEXdsxf]$|O\d$|-$)|[(!]$)/.test(text);
    if (command) {
      if (text === ";" || (text === "+" && command.at(-1)?.text === "{}")) command = undefined;
      else command.push(word);
    } else if (!inExpression) {
      if (!text.startsWith("-")) roots.push(word);
    } else if (/^-(?:exec|ok)(?:dir)?$/.test(text)) {
      command = [];
      commands.push(command);
    } else if (text === "-delete") {
      deletes = true;
    } else if (/^-f(?:print[0f]?|ls)$/.test(text)) {
      reports.push(...args.slice(++at, at + 1));
    } else if (text.startsWith("-")) {
      filtered ||= !BROAD.test(text) && !(text === "-name" && args[at + 1]?.text === "*");
      if (TAKES_VALUE.test(text)) at++;
    }
  }
  return {
    roots: here(roots),
    filtered,
    name: soleName(args),
    onlyCaches: findsOnlyCaches(args),
    commands,
    deletes,
    reports,
  };
}

export const FD_OPTIONS =
  "x|exec X|exec-batch e|extension= t|type= E|exclude= d|max-depth= S|size= o|owner= changed-before= changed-within=";

export function readFd(args: readonly Word[]): Search {
  const at = args.findIndex((arg) => /^(?:-[HIu]*[xX]|--exec(?:-batch)?)$/.test(arg.text));
  const own = at < 0 ? args : args.slice(0, at);
  const { operands } = parseOptions(own, FD_OPTIONS);
  const command = at < 0 ? [] : args.slice(at + 1).filter((word) => word.text !== ";");
  const commands =
    at < 0 ? [] : [command.some((word) => word.text.includes("{")) ? command : [...command, literal("{}")]];
  const onlyCaches = matchesOnlyCaches(operands[0]?.text ?? "");
  return { roots: here(operands.slice(1)), filtered: true, onlyCaches, commands, deletes: false, reports: [] };
}
