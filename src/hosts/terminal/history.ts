// The terminal sends `sudo !!` as it is typed. The screen shows the commands that such references stand for.

const EVENT = String.raw`!|-?\d+|\?[^?]+\??|[\w./][^\s:;&|<>()'"]*|(?=[$^*:])`;
const WORDS = String.raw`:?[$^*]|:\d+(?:-[\d$]*|\*)?`;
const MODIFIERS = "(?::(?:[htrp]|g?s/[^/]*/[^/]*/?))*";
const REFERENCE = String.raw`\\.|(?<![$[]|\$\{)!(${EVENT})(${WORDS})?(${MODIFIERS})`;
/** An escape hides a `!`, and so do single quotes that are not inside double ones. */
const IN_DOUBLE_QUOTES = new RegExp(REFERENCE, "g");
const UNQUOTED = new RegExp(String.raw`'[^']*'|"(?:\\.|[^"\\])*"|${REFERENCE}`, "g");
const WORD = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s;&|<>])+|[;&|<>]+/g;
const LONGEST = 20_000;

function eventOf(name: string, history: readonly string[]): string | undefined {
  if (name === "" || name === "!") return history.at(-1);
  // The screen does not show the shell's numbering.
  if (/^-?\d+$/.test(name)) return Number(name) < 0 ? history.at(Number(name)) : undefined;
  if (name.startsWith("?")) return history.findLast((command) => command.includes(name.replaceAll("?", "")));
  return history.findLast((command) => command.startsWith(name));
}

function wordsOf(command: string, designator: string | undefined): string {
  if (!designator) return command;
  const words = command.match(WORD) ?? [];
  const range = designator.replace(":", "").replace("^", "1").replace(/^\*/, "1*").replace("*", "-$");
  const [from = 0, to = from] = range.split("-").map((end) => (end === "$" ? words.length - 1 : Number(end || -2)));
  return words.slice(from, to + 1).join(" ");
}

function modified(text: string, modifier: string): string {
  const [kind, old = "", replacement = ""] = modifier.slice(1).split("/");
  if (kind === "h") return text.replace(/\/[^/]*$/, "");
  if (kind === "t") return text.replace(/^.*\//, "");
  if (kind === "r") return text.replace(/\.[^./]*$/, "");
  return kind === "gs" ? text.replaceAll(old, () => replacement) : text.replace(old, () => replacement);
}

/** Undefined if the line refers to a command that is not known. */
function expandOne(line: string, history: readonly string[]): string | undefined {
  let [isKnown, onlyPrints] = [true, false];
  const expand = (text: string, pattern = UNQUOTED): string =>
    text.replace(pattern, (whole, event?: string, words?: string, modifiers = "") => {
      if (whole.startsWith('"')) return expand(whole, IN_DOUBLE_QUOTES);
      if (event === undefined) return whole;
      const command = eventOf(event, history);
      const steps: string[] = modifiers.match(/:(?:g?s\/[^/]*\/[^/]*\/?|.)/g) ?? [];
      isKnown &&= command !== undefined;
      onlyPrints ||= steps.includes(":p");
      return steps.reduce(modified, wordsOf(command ?? "", words));
    });
  const [quick, old = "", replacement = "", rest = ""] = /^\^([^^]+)\^([^^]*)\^?(.*)/.exec(line) ?? [];
  const last = history.at(-1);
  if (quick) return last?.replace(old, () => replacement).concat(rest);
  const expanded = expand(line);
  if (!isKnown || expanded.length > LONGEST) return undefined;
  return onlyPrints ? "" : expanded;
}

/** `earlier` are the commands as they were typed, oldest first, so they may hold references too. */
export function expandHistory(line: string, earlier: readonly string[]): string | undefined {
  if (!/[!^]/.test(line) || line.length > LONGEST) return line;
  const history: string[] = [];
  for (const command of earlier) history.push(expandOne(command, history) || command);
  return expandOne(line, history);
}

/** `  42  make`, with or without a time in between. */
const LISTED = /^ *(\d+)\*? {2}(?:[\d/.-]{8,10} +)?(?:\d\d:\d\d(?::\d\d)? +)?(.+)/;

/** Puts in for `!42` what a listing of the history on the screen shows under that number. */
export function expandNumbers(line: string, rows: readonly string[]): string {
  if (!/!\d/.test(line) || line.length > LONGEST) return line;
  const listed = new Map(rows.map((row) => LISTED.exec(row)).map((match) => [match?.[1], match?.[2]]));
  return line.replace(/(?<=^|\s)!(\d+)(?=$|[\s;&|])/g, (whole, number: string) => listed.get(number) ?? whole);
}
