import { UNREADABLE } from "../../base/markers.ts";
import { resolvePath } from "../../base/paths.ts";
import { parseOptions } from "../../syntax/options.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { echo, printf } from "../../syntax/shell/printing.ts";
import { basename } from "../../syntax/shell/word.ts";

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
