import { hasCacheName } from "../../model/caches.ts";
import {
  type Expression,
  type Primary,
  parseExpression,
  primariesOf,
  runsCommand,
  waysTo,
} from "../../syntax/find-expression.ts";
import { parseOptions } from "../../syntax/options.ts";
import { type Listing, literal, type Word } from "../../syntax/shell/word.ts";

/** A search for files, and what it does with them. */
export interface FileSearch {
  readonly printed: Listing;
  readonly deleted?: Listing | undefined;
  readonly commands: readonly { readonly words: readonly Word[]; readonly items: Listing }[];
  /** Files that it writes its list to. */
  readonly reports: readonly Word[];
}

export const here = (roots: readonly Word[]) => (roots.length > 0 ? roots : [literal(".")]);

/** These leave next to everything in. */
const BROAD = [
  ["-type", "-depth", "-mindepth", "-xdev", "-mount", "-ls", "-follow", "-noleaf", "-true", "-delete"],
  ["-daystart", "-warn", "-nowarn", "-regextype", "-ignore_readdir_race", "-noignore_readdir_race", "-printf"],
].flat();
const PRINTS = ["-print", "-print0"];
const REPORTS = ["-fprint", "-fprint0", "-fprintf", "-fls"];

const isAction = (primary: Primary<Word>) =>
  runsCommand(primary) || ["-delete", "-ls", "-printf", ...PRINTS, ...REPORTS].includes(primary.name);

function narrows(primary: Primary<Word>): boolean {
  const { name, args } = primary;
  if (name === "-name") return args[0]?.text !== "*";
  // A word with two dashes is an option, and never a test.
  return /^-[^-]/.test(name) && !runsCommand(primary) && ![...BROAD, ...PRINTS, ...REPORTS].includes(name);
}

/** The name that these tests ask of a file or of a folder above it. Nothing for tests that only an empty folder passes. */
function namesAskedBy(tests: readonly Primary<Word>[]): string[] | undefined {
  const patternsOf = (...names: string[]) =>
    tests.flatMap(
      ({ name, args: [value] }) => (names.includes(name) && value?.kind !== "unknown" && value?.text) || [],
    );
  if (tests.some(({ name }) => name === "-empty") && patternsOf("-type").includes("d")) return [];
  const folders = patternsOf("-path").flatMap((path) => /^\*\/([^/]+)(?:\/\*)?$/.exec(path)?.[1] ?? []);
  const names = [...patternsOf("-name", "-iname"), ...folders];
  return names.length > 0 ? [names.find(hasCacheName) ?? names[0] ?? ""] : undefined;
}

function namesReaching(actions: readonly Primary<Word>[], expression: Expression<Word>): string[] | undefined {
  const names = waysTo(actions, expression).map(namesAskedBy);
  return names.includes(undefined) ? undefined : [...new Set(names.flatMap((each) => each ?? []))];
}

export function readFind(args: readonly Word[]): FileSearch {
  const start = args.findIndex(({ text }) => /^(?:-(?![HLPEXdsxf]$|O\d$|-)|[(!]$)/.test(text));
  const leading = start < 0 ? args : args.slice(0, start);
  const roots = here(leading.filter(({ text }) => !text.startsWith("-")));
  const typed = parseExpression(args.slice(leading.length));
  const primaries = primariesOf(typed);
  const implied: Primary<Word>[] = primaries.some(isAction) ? [] : [{ name: "-print", args: [] }];
  const expression: Expression<Word> = { operator: "and", parts: [typed, ...implied] };
  const named = (...names: string[]) => [...primaries, ...implied].filter(({ name }) => names.includes(name));

  const filtered = primaries.some(narrows);
  const followsLinks = leading.some(({ text }) => text === "-L" || text === "-H") || named("-follow").length > 0;
  // A variable may stand for any part of an expression.
  const isShown = primaries.every(({ name }) => name.startsWith("-"));
  const listingOf = (actions: readonly Primary<Word>[]): Listing => ({
    roots,
    filtered,
    names: namesReaching(actions, expression),
    selection: isShown && !followsLinks ? { expression, actions } : undefined,
  });
  const [commands, deletions] = [primaries.filter(runsCommand), named("-delete")];
  // What its commands or formats print is at most some of its files.
  const printsPaths = commands.length === 0 && named("-printf", "-ls").length === 0;
  return {
    printed: printsPaths ? listingOf(named(...PRINTS)) : { roots, filtered: filtered || commands.length > 0 },
    deleted: deletions.length > 0 ? listingOf(deletions) : undefined,
    commands: commands.map((command) => ({ words: command.args, items: listingOf([command]) })),
    reports: named(...REPORTS).flatMap(({ args }) => args.slice(0, 1)),
  };
}

/** The names that a regular expression picks out, as fd and grep take it, if they are all those of caches. */
export function cachesMatching(expression: string): string[] | undefined {
  const texts = expression.split("|").map((choice) => choice.replace(/[()^$\\/]/g, ""));
  // `.o` alone would match nearly anything.
  const names = texts.map((text) => (text.length > 3 ? [text, `*${text}`].find(hasCacheName) : undefined));
  return names.every((name) => name !== undefined) ? names : undefined;
}

export const FD_OPTIONS =
  "x|exec X|exec-batch e|extension= t|type= E|exclude= d|max-depth= S|size= o|owner= changed-before= changed-within=";

export function readFd(args: readonly Word[]): FileSearch {
  const at = args.findIndex((arg) => /^(?:-[HIu]*[xX]|--exec(?:-batch)?)$/.test(arg.text));
  const { flags, operands } = parseOptions(at < 0 ? args : args.slice(0, at), FD_OPTIONS);
  const endings = flags.values("extension").map(({ text }) => `*.${text.replace(/^\./, "")}`);
  const [roots, names] = [
    here(operands.slice(1)),
    endings.length > 0 ? endings : cachesMatching(operands[0]?.text ?? ""),
  ];
  const items = { roots, filtered: true, names };
  if (at < 0) return { printed: items, commands: [], reports: [] };
  const command = args.slice(at + 1).filter((word) => word.text !== ";");
  const words = command.some((word) => word.text.includes("{")) ? command : [...command, literal("{}")];
  return { printed: { roots, filtered: true }, commands: [{ words, items }], reports: [] };
}
