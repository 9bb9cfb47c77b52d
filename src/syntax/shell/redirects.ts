import { expandHeredoc, expandWhole, expandWord } from "./expand.ts";
import type { Frame } from "./frame.ts";
import type { Redirect } from "./invocation.ts";
import type { Syntax } from "./parse.ts";
import { contentOf } from "./streams.ts";
import { filesWithin, type Stream, type Word } from "./word.ts";

export interface Plumbing {
  readonly redirects: Redirect[];
  stdin: Stream | undefined;
  /** The redirect that takes standard output. */
  stdout: Redirect | undefined;
  /** The commands of `> >(cmd)`, which read the output. */
  readonly readers: Syntax.ParsedScript[];
}

export const plumbingOf = (frame: Frame): Plumbing => ({
  redirects: [],
  stdin: frame.stdin,
  stdout: undefined,
  readers: [],
});

/** The command of a word that is `>(cmd)`. */
export function outputReader({ text, parts }: Syntax.Word): Syntax.ParsedScript | undefined {
  const part = text.startsWith(">(") ? parts?.[0] : undefined;
  return part?.type === "ProcessSubstitution" ? part.script : undefined;
}

function modeOf(operator: string): Redirect["mode"] {
  if (operator === "<" || operator === "<&") return "read";
  return /<>|>>/.test(operator) ? "append" : "replace";
}

function addFile(node: Syntax.Redirect, target: Word, plumbing: Plumbing, frame: Frame): void {
  const { operator } = node;
  const descriptor = node.descriptor?.type === "FileDescriptor" ? node.descriptor.value : undefined;
  if (operator.endsWith("&") && /^(?:\d+-?|-)$/.test(target.text)) return;

  const mode = modeOf(operator);
  const redirect: Redirect = { mode, target };
  plumbing.redirects.push(redirect);
  if (mode === "read" && !descriptor) plumbing.stdin = contentOf(target, frame.scope.cwd, frame.walk);
  if (mode !== "read" && (descriptor ?? 1) === 1) plumbing.stdout = redirect;
}

export function addRedirect(node: Syntax.Redirection, plumbing: Plumbing, frame: Frame): void {
  if (node.type === "HereDoc") {
    plumbing.stdin = { origin: "typed", text: expandHeredoc(node, frame) };
    return;
  }
  if (!node.target) return;
  const reader = outputReader(node.target);
  if (reader) plumbing.readers.push(reader);
  else if (node.type === "HereString") {
    const word = expandWhole(node.target, frame);
    plumbing.stdin = { origin: "typed", text: word.marked, files: filesWithin([word]) };
  } else for (const target of expandWord(node.target, frame)) addFile(node, target, plumbing, frame);
}
