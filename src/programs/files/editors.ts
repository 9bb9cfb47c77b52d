import { fileKey } from "../../base/paths.ts";
import type { Collector } from "../../model/collector.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { asidesIn } from "../code-sources.ts";
import { works } from "../everyday.ts";
import { hasOnly, hasOperand, operandsOf } from "../operands.ts";
import { showsAll } from "../text/excerpts.ts";

/** A download that was shown in a pager or an editor counts as reviewed. */
function review({ operands, invocation }: Call, { around }: Collector): void {
  for (const { marked } of operands) around.files.delete(fileKey(marked, invocation.cwd));
  around.unpacked.clear();
}

function edit(call: Call, does: Collector): void {
  review(call, does);
  for (const word of call.operands) does.open(word);
}

const VIMS = ["vi", "vim", "nvim"];
const OTHERS = ["nano", "pico", "emacs", "micro", "hx", "code", "gedit", "kate", "mousepad", "sudoedit"];
export const EDITORS = [...VIMS, ...OTHERS];

/** A person at the keys sees what changes. Commands from an option, a `+` or a pipe could do anything. */
const isInteractive = (call: Call) =>
  hasOnly("R O o p d l n r g wait")(call) && !hasOperand(call, /^\+(?![\d/]|$)/) && !call.invocation.stdin;

const shellEscapes = (call: Call) => asidesIn(call, /^\+?:?(?:silent!? )?!(.+)/s);

export default [
  program({
    names: ["less", "more", "bat", "view"],
    effects: review,
    reads: operandsOf,
    shows: showsAll,
    isComplete: hasOnly("N R r S F X i n p l"),
  }),
  program({
    names: ["man", "tldr", "whatis", "apropos"],
    isComplete: hasOnly("a k f w"),
    subcommands: [works("*", "a")],
  }),
  program({ names: VIMS, isComplete: isInteractive, launches: shellEscapes, effects: edit }),
  program({ names: OTHERS, isComplete: isInteractive, effects: edit }),
  // These are mostly driven by a script.
  program({
    names: ["ed", "ex"],
    options: "c= p=",
    launches: shellEscapes,
    effects({ operands: [file] }, does) {
      if (file) does.write(file, "edit");
    },
  }),
];
