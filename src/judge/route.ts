import { isRealProgram, startsWithProgram } from "../guard/real-program.ts";
import { answersPasswordPrompt, isHiddenInput } from "../guard/secrets/password-prompt.ts";
import type { Occasion } from "../guard/types.ts";
import type { Analysis } from "../model/analysis.ts";
import { isStatement } from "../syntax/readers/bare-line.ts";

/** A line is withheld if it may be a password. */
type Route = "withhold" | "need_transcript" | "send" | "send with scrollback";

const OPTION_PATH_OR_OPERATOR =
  /\s(?:--?[a-zA-Z][\w-]*(?:[\s=]|$)|[~.]{0,2}\/\w|\w+:\/\/|(?:\|\|?|&&|>>?)\s)|^\.{0,2}\/[a-z._/-]+(?:\s|$)/;
const FILE_NAME = /\s[\w./-]{1,200}\.(?:py|sh|js|ts|rb|php|sql|ya?ml|json|toml|txt|csv|tar|t?gz|zip)(?:\s|$)/;
const QUOTED = /"[^"]*"|'[^']*'/g;
const PROSE = /\s(?:the|an|and|of|is|are|was|my|your?|our|not|with|this|that)\s|\w[!?](?:\s|$)|^(?:[a-z]+ ){5}/i;
/** One word with signs that no program's name has. */
const JUMBLE = /^(?![\w./~+-]+$)\S+$/;
/** History expansion, `$?` and its like, `cd -`, and a process id that was probably read off the screen. */
const EARLIER_OUTPUT = /![!$*^]|(?:^|\s)!-?\w|\$[_?!]|^\s*(?:fc\b|\^\w)|\bcd -(?:\s|$)|\bkill(?: -\w+){0,2} %?\d/;
const FAMILIAR_VARIABLE = /^\$\{?(?:HOME|USER|PWD|PATH|SHELL|RANDOM)\b/;
const SHORT_ANSWER = /^(?:[a-z]|yes|no|\d+)$/i;

const isPlainWords = (line: string) => !OPTION_PATH_OR_OPERATOR.test(line) && !FILE_NAME.test(line);

/** A passphrase can be any words, `make love not war` among them, with or without a dash or a slash. */
const mayBePassphrase = (line: string) => isPlainWords(line) || PROSE.test(line.replace(QUOTED, "''"));

function leansOnEarlierOutput({ line, invocations, errors }: Analysis): boolean {
  const holes = invocations.flatMap(({ name, args }) => [name, ...args]).flatMap((word) => word?.holes ?? []);
  const hasUnknownVariable = holes.some(({ source }) => /^\$\{?\w/.test(source) && !FAMILIAR_VARIABLE.test(source));
  return hasUnknownVariable || errors.length > 0 || EARLIER_OUTPUT.test(line);
}

/** An answer to a question, or what may be a password typed at the wrong moment. */
const isStrayWord = (line: string) => SHORT_ANSWER.test(line) || !/\s|^[a-z_.-]+$|^[\w.]+\(.*\);?$/.test(line);

/** Whether a line that is not harmless goes to the model, and with what. */
export function route({ analysis, caller, line: { transcript, typed } }: Occasion): Route {
  const line = analysis.line.trim();
  const isCommand = startsWithProgram(analysis, caller) && !JUMBLE.test(line);
  const isRecognised = isCommand || isStatement(line);
  if (caller.audience !== "terminal") {
    // Only a shell will read the line, so an unknown first word must not hide the rest.
    const runsSomething =
      !isPlainWords(line) || analysis.invocations.some((each) => isRealProgram(each, analysis, caller));
    return isRecognised || runsSomething || caller.audience === "agent" ? "send" : "withhold";
  }

  const needsContext = !isCommand || isStatement(line) || leansOnEarlierOutput(analysis);
  const isPlainCommand = !needsContext && !mayBePassphrase(line);
  // If the model were asked on the terminal's first call, anything that it said or failed to say would need a second.
  if (transcript === undefined) return isPlainCommand && !caller.hasScrollback ? "send" : "need_transcript";
  if (transcript.trim() === "") return isRecognised ? "send" : "withhold";
  // The echo of a quickly typed command can lag behind.
  const isHidden = isPlainCommand && caller.hasScrollback ? answersPasswordPrompt : isHiddenInput;
  if (isHidden(typed ?? line, transcript) || (!isRecognised && isStrayWord(line))) return "withhold";
  return needsContext ? "send with scrollback" : "send";
}
