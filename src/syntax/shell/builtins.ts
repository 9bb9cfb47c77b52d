import { resolvePath } from "../../base/paths.ts";
import { parseOptions } from "../options.ts";
import type { Frame } from "./frame.ts";
import type { Invocation } from "./invocation.ts";
import { printf } from "./printing.ts";
import type { Scope, VariableValue } from "./scope.ts";
import type { Stream, Word } from "./word.ts";

export const valueOfWords = (words: readonly Word[]): VariableValue => ({
  items: words.map((word) => word.marked),
  isGlob: words.some((word) => word.kind === "glob"),
});

function changeFolder(to: string | undefined, scope: Scope): void {
  if (!scope.stopsOnError) scope.cwdIfCdFails ??= scope.cwd;
  scope.previousCwd = scope.cwd;
  scope.cwd = to;
}

function destination(args: readonly Word[], { scope, walk, home = walk.home }: Frame): string | undefined {
  const [folder] = parseOptions(args, "").operands;
  if (!folder) return home;
  return folder.text === "-" ? scope.previousCwd : resolvePath(folder.marked, scope.cwd);
}

function read({ program, args, stdin, assignments }: Invocation, { scope, walk }: Frame): void {
  const { flags, operands } = parseOptions(args, "a= d= i= n= N= p= t= u= s= O= C= c=");
  const stream: Stream = stdin ?? { origin: "program" };
  const isPlainRead = program === "read" && !flags.has("a", "d") && !assignments.get("IFS")?.text;
  // Which field goes to which variable is not worked out: each may be any.
  const choices = isPlainRead ? stream.text?.trim().split(operands.length > 1 ? /\s+/ : "\n") : undefined;
  walk.budget.spendWords(choices?.length ?? 0);
  for (const { text } of [...operands, ...flags.values("a")]) {
    const hole = { source: `$${text}`, mayBeEmpty: !stdin, stream, isItem: stdin !== undefined, choices };
    scope.set(text, { items: [walk.holes.mark(hole)] });
  }
}

function set(args: readonly Word[], scope: Scope): void {
  const { flags, operands } = parseOptions(args, "o=");
  const [first] = args;
  if (first?.text.startsWith("+")) scope.stopsOnError &&= !first.text.includes("e");
  else if (operands.length > 0) scope.set("@", valueOfWords(operands));
  if (flags.has("u") || flags.values("o").some(({ text }) => text === "nounset")) scope.stopsOnUnset = true;
  if (flags.has("e") || flags.value("o")?.text === "errexit") scope.stopsOnError = true;
}

function shift(count: number, { scope, walk }: Frame): void {
  const value = scope.get("@");
  walk.budget.spendWords(value?.items.length ?? 0);
  scope.set("@", value && count >= 0 ? { ...value, items: value.items.slice(count) } : null);
}

/** Follows the builtins that change what later words mean. */
export function applyBuiltin(invocation: Invocation, frame: Frame): void {
  const { scope } = frame;
  const { program, args } = invocation;
  switch (program) {
    case "cd":
    case "pushd":
      if (program === "pushd") scope.pushed = { folder: scope.cwd, below: scope.pushed };
      changeFolder(destination(args, frame), scope);
      break;
    case "popd":
      changeFolder(scope.pushed?.folder, scope);
      scope.pushed = scope.pushed?.below;
      break;
    case "read":
    case "mapfile":
    case "readarray":
      read(invocation, frame);
      break;
    case "set":
      set(args, scope);
      break;
    case "exit":
    case "return":
    case "break":
    case "continue":
      // What is typed is judged whole, even where it could never run.
      if (frame.script) scope.leaving = program;
      break;
    case "getopts":
      if (args[1]) scope.set(args[1].text, null);
      break;
    case "shift":
      shift(Number(args[0]?.text ?? 1), frame);
      break;
    case "unset":
      for (const { text } of args) {
        scope.set(text, { items: [""] });
        frame.walk.functions.delete(text);
      }
      break;
    case "printf":
      if (args[0]?.text === "-v" && args[1]) scope.set(args[1].text, { items: [printf(args.slice(2)) ?? ""] });
      break;
    case "alias":
      for (const { marked } of args) {
        const at = marked.indexOf("=");
        if (at > 0) frame.walk.aliases.set(marked.slice(0, at), marked.slice(at + 1));
      }
      break;
  }
}
