import { describedCall, describedReadings, filesDownloaded, filesRead } from "../programs/look-up.ts";
import type { Knowledge } from "../syntax/shell/frame.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import { concatenate, contentOf } from "../syntax/shell/streams.ts";
import type { Stream } from "../syntax/shell/word.ts";

/** All that looks like a file may be the values of unknown options, as in `base64 --width 76`. */
const mayReadNoFile = (invocation: Invocation) =>
  describedReadings(invocation).some(({ call }) => filesRead(call.invocation).length === 0);

function contentFor(invocation: Invocation, known: Knowledge): Stream | undefined {
  const { stdin, cwd } = invocation;
  const files = filesRead(invocation);
  if (files.length === 0) return stdin;
  const content = files.map((file) => (file.text === "-" ? stdin : contentOf(file, cwd, known))).reduce(concatenate);
  return stdin && mayReadNoFile(invocation) ? concatenate(content, stdin) : content;
}

/** A filter's output has the origin of its input, but not the text. */
function filter(content: Stream | undefined): Stream {
  if (!content) return { origin: "program" };
  const { origin, listing } = content;
  return {
    ...content,
    text: undefined,
    origin: origin === "typed" ? "program" : origin,
    listing: listing && { roots: listing.roots, filtered: true },
    processes: undefined,
    isWholeList: undefined,
  };
}

function printedBy(invocation: Invocation, known: Knowledge): Stream | undefined {
  const { name, program, redirects, stdin, span } = invocation;
  // `$(< file)` and a program whose name is not known may pass their input on.
  if (program === "") return name || redirects.length > 0 ? (stdin ?? { origin: "program" }) : undefined;
  const saved = filesDownloaded(invocation);
  if (saved) return saved.length > 0 ? undefined : { origin: "download", fetchedBy: span };
  const content = contentFor(invocation, known);
  const filtered = filter(content);
  const described = describedCall(invocation);
  return described?.program.prints ? described.program.prints(described.call, { known, content, filtered }) : filtered;
}

/** What a command prints. */
export function outputOf(invocation: Invocation, known: Knowledge): Stream | undefined {
  const output = printedBy(invocation, known);
  return output && { ...output, producer: invocation.program };
}
