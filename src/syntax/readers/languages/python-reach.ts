// The reader takes every line of a program to run. This first leaves out of a Python file what plainly will not.

/** A line with those that are indented under it. `header` includes its decorators. */
interface Block {
  readonly header: string;
  readonly body: readonly string[];
}

const DEEPEST = 4;
const LONGEST_HEADER = 1000;
/** Each round leaves out the functions that only those of the last round called. */
const ROUNDS = 3;

const indentOf = (line: string) => line.search(/\S/);
const togglesString = (line: string) => line.split(/"""|'''/).length % 2 === 0;

const awaitsDefinition = ({ header, body }: Block) =>
  header.length < LONGEST_HEADER && body.length === 0 && /(?:^|\n) *@.*$/.test(header);

function blocksIn(lines: readonly string[]): Block[] {
  const blocks: { header: string; body: string[] }[] = [];
  let [indent, isInString] = [0, false];
  for (const line of lines) {
    const last = blocks.at(-1);
    const goesOn = isInString || /^\s*(?:[#)\]}]|$)/.test(line) || indentOf(line) > indent;
    if (last && goesOn) last.body.push(line);
    else if (last && awaitsDefinition(last)) last.header += `\n${line}`;
    else {
      blocks.push({ header: line, body: [] });
      indent = indentOf(line);
    }
    isInString = isInString !== togglesString(line);
  }
  return blocks;
}

/** The tests for one argument: `if "--purge" in sys.argv:`, `if args.purge:`, `elif sys.argv[1] == "purge":`. */
const NEEDS_ARGUMENT =
  /^\s*(?:el)?if (?:["']([\w-]+)["'] in sys\.argv|args\.(\w+)|(?:len\(sys\.argv\) [>=]+ \d and )?(?:sys\.argv\[1\]|args\.(?:command|cmd|action)) == ["']([\w-]+)["']):\s*$/;
/** A subcommand of Click or Typer. */
const COMMAND = /^@\w+\.command\((?:(?:name=)?["']([\w-]+)["'])?.*\n(?:@.*\n)*(?:async )?def (\w+)/;
const SWITCH = /["']--([\w-]+)["'][^)]{0,300}store_true/g;
const PLAIN_FUNCTION = /^(?:async )?def (\w+)/;

const bare = (word: string) => word.replace(/^-+|=.*/g, "").replaceAll("-", "_");

/** `args` are the program's own, or undefined if the line does not show them all. */
export function reachedPython(code: string, args: readonly string[] | undefined): string {
  const given = args?.map(bare);
  // A short option may stand for any long one.
  const isAbsent = (word: string) => given && !given.includes(bare(word)) && !args?.some((arg) => /^-\w/.test(arg));
  // Only a switch is off unless it is given.
  const switches = new Set(Array.from(code.matchAll(SWITCH), ([, name = ""]) => bare(name)));
  // A lone command needs no name.
  const hasSubcommands = code.split(/^@\w+\.command\(/m).length > 2;

  function isSkipped({ header }: Block): boolean {
    const [, listed, option, chosen] = NEEDS_ARGUMENT.exec(header.trimEnd()) ?? [];
    const [, named, defined] = (hasSubcommands && COMMAND.exec(header)) || [];
    const needed = listed ?? chosen ?? named ?? defined ?? option;
    if (option && !switches.has(option)) return false;
    return needed !== undefined && isAbsent(needed) === true;
  }
  const chosenIn = (lines: readonly string[], depth: number): string[] =>
    blocksIn(lines).flatMap((block) =>
      isSkipped(block) ? [] : [block.header, ...(depth < DEEPEST ? chosenIn(block.body, depth + 1) : block.body)],
    );

  let text = chosenIn(code.split(/\r?\n/), 0).join("\n");
  // These find a function by a name that the code does not spell.
  if (/\b(?:globals|locals|getattr|Fire)\(/.test(text)) return text;
  for (let round = 0; round < ROUNDS; round++) text = withoutUncalled(text);
  return text;
}

function withoutUncalled(code: string): string {
  const uses = new Map<string, number>();
  for (const [name] of code.matchAll(/\w+/g)) uses.set(name, (uses.get(name) ?? 0) + 1);
  return blocksIn(code.split("\n"))
    .filter(({ header }) => uses.get(PLAIN_FUNCTION.exec(header)?.[1] ?? "") !== 1)
    .flatMap(({ header, body }) => [header, ...body])
    .join("\n");
}
