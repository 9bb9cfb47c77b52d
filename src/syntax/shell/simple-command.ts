import { existsFrom } from "../../base/disk.ts";
import { mayBeSecret } from "../../base/secrets/settings.ts";
import { valueOfWords } from "./builtins.ts";
import { expandWhole, expandWord } from "./expand.ts";
import { type Frame, subshell } from "./frame.ts";
import { invoke } from "./invoke.ts";
import type { Syntax } from "./parse.ts";
import { addRedirect, outputReader, type Plumbing, plumbingOf } from "./redirects.ts";
import type { VariableValue } from "./scope.ts";
import { rememberWrite } from "./streams.ts";
import { variableValue } from "./variables.ts";
import { literal, type Stream, type Word } from "./word.ts";

function assignedValue({ name, value, append, index }: Syntax.Assignment, frame: Frame): VariableValue {
  const before = append || index ? frame.scope.get(name)?.items : [];
  const earlier = before ?? variableValue(name, frame).items;
  frame.walk.budget.spendWords(earlier.length);
  if (value.type === "ArrayValue") {
    const added = valueOfWords(value.elements.flatMap((element) => expandWord(element, frame)));
    // Keys, as in `([a]=b)`, are dropped: a look-up by key may give any item.
    return { ...added, items: [...earlier, ...added.items.map((item) => item.replace(/^\[[^\]]*\]=/, ""))] };
  }
  const { marked, text } = expandWhole(value, frame);
  // A file such as `.env` holds values that no message may show.
  if (frame.script && mayBeSecret(name, marked, existsFrom(frame.scope.cwd, frame.walk.disk))) {
    const reveal = text.includes("://") ? () => text : undefined;
    return { items: [frame.walk.holes.mark({ source: `$${name}`, mayBeEmpty: false, reveal })] };
  }
  if (!index) return { items: [earlier.join("") + marked] };
  const key = expandWhole(index, frame).text;
  return { items: earlier.toSpliced(/^\d+$/.test(key) ? Number(key) : earlier.length, 1, marked) };
}

/** Sends a command's output where its redirects say. Gives what is left for a pipe. */
export function deliver(output: Stream | undefined, { stdout, readers }: Plumbing, frame: Frame): Stream | undefined {
  for (const reader of readers) frame.walk.run(reader, { ...subshell(frame), stdin: output });
  if (!stdout) return output;
  if (output) rememberWrite(stdout, output, frame.scope.cwd, frame.walk);
  return undefined;
}

/** zsh's `>! file` parses as a write to `!`, and then a word. */
const isForcedRedirect = (node: Syntax.SyntaxNode | undefined): node is Syntax.Redirect =>
  node?.type === "Redirect" && node.target?.text === "!";

export function runSimpleCommand(node: Syntax.Command, frame: Frame): Stream | undefined {
  const { holes } = frame.walk;
  const plumbing = plumbingOf(frame);
  const assignments = node.prefix.length > 0 ? new Map<string, Word>() : undefined;
  const words = node.name ? expandWord(node.name, frame) : [];

  for (const item of node.prefix) {
    if (item.type !== "Assignment") addRedirect(item, plumbing, frame);
    else {
      const value = assignedValue(item, frame);
      assignments?.set(item.name, holes.word(value.items.join(" ")));
      if (!node.name) frame.scope.set(item.name, value);
    }
  }

  node.suffix.forEach((item, position) => {
    const previous = node.suffix[position - 1];
    if (item.type === "Assignment") {
      const value = assignedValue(item, frame);
      if (node.name?.text === "local") frame.scope.hide(item.name);
      frame.scope.set(item.name, value);
      words.push(holes.word(`${item.name}=${value.items.join(" ")}`, false, item.text));
    } else if (item.type !== "Word") {
      if (!isForcedRedirect(item)) addRedirect(item, plumbing, frame);
    } else if (isForcedRedirect(previous)) {
      addRedirect({ ...previous, target: item }, plumbing, frame);
    } else {
      const reader = outputReader(item);
      if (reader) plumbing.readers.push(reader);
      for (const word of reader ? [literal("/dev/fd/63")] : expandWord(item, frame)) words.push(word);
    }
  });

  const output = invoke({ words, assignments, redirects: plumbing.redirects }, { ...frame, stdin: plumbing.stdin });
  frame.scope.lastArgument = words.at(-1);
  return deliver(output, plumbing, frame);
}
