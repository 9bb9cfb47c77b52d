import { MARKERS } from "../base/markers.ts";
import { basename } from "../base/paths.ts";
import { cutAfter, oneLine } from "../base/text.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import { scriptOf } from "./analysis.ts";
import type { Effect } from "./effect.ts";
import type { Finding } from "./finding.ts";

const LONGEST_QUOTE = 120;
export const QUOTE_LEAD = " runs: ";

function nameActedOn(effect: Effect): string {
  if ("target" in effect) return basename(effect.target.word.text);
  return (effect.kind === "data" && effect.object) || "";
}

const CHANGING_VERB = /\b(?:rm|remove|unlink|delete|drop|truncate|update|flush|write|open)/i;

/** The line of a file of code that an effect most likely comes from. */
function lineNaming(text: string, effect: Effect): string | undefined {
  const name = nameActedOn(effect);
  const lines = text.split("\n").filter((line) => line.includes(name));
  return (lines.find((line) => CHANGING_VERB.test(line)) ?? (name ? lines[0] : undefined))?.trim();
}

function spelled({ name, args, redirects }: Invocation): string {
  const writes = redirects.filter(({ mode }) => mode === "replace").map(({ target }) => `> ${target.source}`);
  return [name?.source ?? "", ...args.map(({ source }) => source), ...writes].join(" ").replace(MARKERS, "...").trim();
}

/** The command as its script has it: `find ... -exec rm` says more than the `rm` that it starts. */
const outermost = (invocation: Invocation): Invocation =>
  invocation.parent?.script && invocation.parent.script.depth === invocation.script?.depth
    ? outermost(invocation.parent)
    : invocation;

/** Adds to a finding in a script the command, and the file that holds it. */
export function withOrigin(finding: Finding): Finding {
  const { invocation, effect, detail, advice } = finding;
  const script = scriptOf(finding);
  if (!script || !invocation) return finding;
  const command = effect?.script ? lineNaming(script.text ?? "", effect) : spelled(outermost(invocation));
  const origin = command
    ? `${script.name}${QUOTE_LEAD}${cutAfter(command, LONGEST_QUOTE)}`
    : `It is in ${script.name}.`;
  // The quote has no mark at its end, so it comes last.
  return {
    ...finding,
    detail: [detail, advice, oneLine(origin)].filter(Boolean).join(" "),
    advice: undefined,
    suggestion: undefined,
  };
}
