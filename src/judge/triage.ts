import { existsSync } from "node:fs";
import type { Analysis } from "../engine/analysis.ts";
import type { Caller } from "../guard/types.ts";
import { isStatement } from "../readers/bare-line.ts";
import { isHiddenInput } from "../secrets/password-prompt.ts";
import type { Invocation } from "../shell/invocation.ts";
import { isProgram } from "../system/programs.ts";

/** `withhold`: it may be a password. */
export type Route = "withhold" | "need_transcript" | "send" | "send with scrollback";

const BUILTIN =
  /^(?:\.|source|cd|eval|exec|export|declare|local|alias|unalias|set|unset|trap|umask|ulimit|history|fc)$/;
const OPTION_PATH_OR_OPERATOR =
  /\s(?:--?[a-zA-Z][\w-]*(?:[\s=]|$)|[~.]{0,2}\/\w|\w+:\/\/|(?:\|\|?|&&|>>?)\s)|^\.{0,2}\/[a-z._/-]+(?:\s|$)/;
const EARLIER_OUTPUT = /![!$*^]|(?:^|\s)!-?\w|\$[_?!]|^\s*(?:fc\b|\^\w)|\bcd -(?:\s|$)|\bkill(?: -\w+){0,2} %?\d/;
const FAMILIAR_VARIABLE = /^\$\{?(?:HOME|USER|PWD|PATH|SHELL|RANDOM)\b/;
const SHORT_ANSWER = /^(?:[a-z]|yes|no|\d+)$/i;

/** A passphrase can be any words, `make love not war` among them. */
const isPlainWords = (line: string) => !OPTION_PATH_OR_OPERATOR.test(line);

function isReal({ name }: Invocation, { cwd }: Analysis, { env }: Caller): boolean {
  if (name?.kind !== "literal") return false;
  const { text } = name;
  if (!text.includes("/")) return BUILTIN.test(text) || isProgram(text, env);
  return /^\.\.?\//.test(text) || existsSync(text.startsWith("/") ? text : `${cwd}/${text}`);
}

/** `w&Xy9` parses as a run of `w`, but is one word to whoever typed it. */
export function startsWithProgram(analysis: Analysis, caller: Caller): boolean {
  const first = analysis.invocations.find(({ name }) => name);
  const line = analysis.line.trim();
  return first !== undefined && isReal(first, analysis, caller) && (/\s/.test(line) || line === first.name?.source);
}

function leansOnEarlierOutput({ line, invocations, errors }: Analysis): boolean {
  const holes = invocations.flatMap(({ name, args }) => [name, ...args]).flatMap((word) => word?.holes ?? []);
  const hasUnknownVariable = holes.some(({ source }) => /^\$\{?\w/.test(source) && !FAMILIAR_VARIABLE.test(source));
  return hasUnknownVariable || errors.length > 0 || EARLIER_OUTPUT.test(line);
}

/** An answer to a question, or what may be a password typed at the wrong moment. */
const isStrayWord = (line: string) => SHORT_ANSWER.test(line) || !/\s|^[a-z_.-]+$|^[\w.]+\(.*\);?$/.test(line);

/** Whether a line that is not harmless goes to the model, and with what. */
export function route(analysis: Analysis, transcript: string | undefined, caller: Caller): Route {
  const line = analysis.line.trim();
  const isCommand = startsWithProgram(analysis, caller);
  const isRecognised = isCommand || isStatement(line);
  if (caller.audience !== "terminal") {
    // Only a shell will read the line, so an unknown first word must not hide the rest.
    const runsSomething = !isPlainWords(line) || analysis.invocations.some((each) => isReal(each, analysis, caller));
    return isRecognised || runsSomething || caller.audience === "agent" ? "send" : "withhold";
  }

  const needsContext = !isCommand || isStatement(line) || leansOnEarlierOutput(analysis);
  if (transcript === undefined) return needsContext || isPlainWords(line) ? "need_transcript" : "send";
  if (transcript.trim() === "") return isRecognised ? "send" : "withhold";
  if (isHiddenInput(line, transcript) || (!isRecognised && isStrayWord(line))) return "withhold";
  return needsContext ? "send with scrollback" : "send";
}
