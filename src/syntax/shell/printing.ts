import { LimitReached, MOST_CHARACTERS } from "../../base/limits.ts";
import type { Word } from "./word.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "0": "\n", "\\": "\\" };

function withEscapes(text: string): string {
  return text.replace(/\\(?:x([\da-f]{1,2})|0?([0-7]{2,3})|([ntr0\\]))/gi, (whole, hex, octal, letter) => {
    if (letter) return ESCAPES[letter] ?? whole;
    return String.fromCharCode(hex ? Number.parseInt(hex, 16) : Number.parseInt(octal, 8));
  });
}

export function echo(args: readonly Word[]): string {
  const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg.text));
  const words = start < 0 ? [] : args.slice(start);
  const text = words.map((word) => word.marked).join(" ");
  const has = (letter: string) => args.slice(0, start).some((arg) => arg.text.includes(letter));
  return (has("e") ? withEscapes(text) : text) + (has("n") ? "" : "\n");
}

export function printf(args: readonly Word[]): string | undefined {
  const [format, ...values] = args[0]?.text === "--" ? args.slice(1) : args;
  if (!format || format.text === "-v") return undefined;
  const template = withEscapes(format.marked);
  let text = "";
  let used = 0;
  do {
    text += template.replace(/%(?:%|[-\d. ]{0,9}([a-z]))/gi, (_, kind) => {
      const value = kind ? (values[used++]?.marked ?? "") : "%";
      return kind === "b" ? withEscapes(value) : value;
    });
    if (text.length > MOST_CHARACTERS) throw new LimitReached("1 MiB of printed text");
  } while (used > 0 && used < values.length);
  return text;
}
