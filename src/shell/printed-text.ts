import { UNREADABLE } from "../readers/action.ts";
import type { Invocation } from "./invocation.ts";
import { parseOptions } from "./options.ts";
import { resolvePath } from "./paths.ts";
import { basename, type Word } from "./word.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "0": "\n", "\\": "\\" };

function withEscapes(text: string): string {
  return text.replace(/\\(?:x([\da-f]{1,2})|0?([0-7]{2,3})|([ntr0\\]))/gi, (whole, hex, octal, letter) => {
    if (letter) return ESCAPES[letter] ?? whole;
    return String.fromCharCode(hex ? Number.parseInt(hex, 16) : Number.parseInt(octal, 8));
  });
}

function echo(args: readonly Word[]): string {
  const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg.text));
  const words = start < 0 ? [] : args.slice(start);
  const text = words.map((word) => word.marked).join(" ");
  const has = (letter: string) => args.slice(0, start).some((arg) => arg.text.includes(letter));
  return (has("e") ? withEscapes(text) : text) + (has("n") ? "" : "\n");
}

const LONGEST_REPEATED_FORMAT = 200;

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
  } while (used > 0 && used < values.length && template.length <= LONGEST_REPEATED_FORMAT);
  return text;
}

/** Wherever it is made, it is new and holds nothing else, so it is placed in the temp folder. */
function mktemp({ args }: Invocation): string {
  const [template] = parseOptions(args, "p= tmpdir=? suffix=").operands;
  return `/tmp/${basename(template?.marked ?? "tmp.XXXXXXXXXX")}`;
}

/** What a command prints, for the few whose output follows from their arguments. */
export function printedText(invocation: Invocation, home: string): string | undefined {
  const { program, args, cwd } = invocation;
  const last = args.at(-1);
  const path = last?.kind === "literal" && !last.text.startsWith("-") ? last.text : undefined;
  switch (program) {
    case "echo":
      return echo(args);
    case "printf":
      return printf(args);
    case "pwd":
      return cwd ?? ".";
    case "whoami":
      return basename(home);
    case "mktemp":
      return mktemp(invocation);
    case "which":
      return path && `/usr/bin/${path}`;
    case "command":
      return args[0]?.text === "-v" && path ? `/usr/bin/${path}` : undefined;
    case "realpath":
    case "readlink":
      return path && resolvePath(path, cwd);
    case "dirname":
      // A script's own folder is unknown but never empty, like a path that a program computes.
      if (/^\$\{?(?:0|BASH_SOURCE(?:\[0\])?)\}?$/.test(last?.text ?? "")) return UNREADABLE;
      return path && resolvePath(`${path}/..`, cwd);
    case "npm":
    case "pnpm":
      return args.length === 1 && path === "root" ? "node_modules" : undefined;
    case "basename":
      return args.length === 1 && path ? basename(path) : undefined;
    case "git":
      // Not always the same folder, but one that must be guarded in the same way.
      return last?.text === "--show-toplevel" ? (cwd ?? ".") : undefined;
    default:
      return undefined;
  }
}
