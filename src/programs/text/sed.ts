import type { Write } from "../../model/effect.ts";
import { program } from "../../model/program.ts";
import { type Excerpt, textsFoundBy } from "../../model/shown.ts";
import type { Call } from "../../syntax/command.ts";
import { GNU } from "../../syntax/options.ts";
import { textsOf } from "../../syntax/shell/word.ts";
import { asides } from "../code-sources.ts";
import { scriptUnless } from "../only-reads.ts";
import { hasOnly } from "../operands.ts";
import { readSedScript, type SedCommand } from "./sed-script.ts";

/** BSD's `-i` takes its suffix as a word of its own, which is left as the first operand: `''` or `.bak`. */
const bsdSuffix = ({ flags, operands: [first] }: Call) =>
  flags.has("i", "I") && !flags.has("e", "f") && /^\.\w+$/.test(first?.text ?? "") ? first : undefined;

const operandsIn = (call: Call) => call.operands.filter((word) => word.text !== "" && word !== bsdSuffix(call));

const scriptsOf = (call: Call) => (call.flags.has("e", "f") ? call.flags.values("e") : operandsIn(call).slice(0, 1));
const filesOf = (call: Call) => operandsIn(call).slice(call.flags.has("e", "f") ? 0 : 1);

/** The commands of its scripts. Reading them takes time, and most have none of the `letters` that are looked for. */
function commandsOf(call: Call, letters: RegExp): SedCommand[] {
  const script = scriptsOf(call)
    .map(({ marked }) => marked)
    .join("\n");
  return letters.test(script) && !call.flags.has("f") ? readSedScript(script) : [];
}

/** `-n` with nothing but silent substitutions, or a `d` for every line. */
function leavesNothing(call: Call): boolean {
  const [commands, isQuiet] = [commandsOf(call, /[ds]/), call.flags.has("quiet")];
  const isSilent = ({ name, hasAddress, flags }: SedCommand) =>
    name === "d" ? isQuiet || !hasAddress : isQuiet && name === "s" && !flags.includes("p");
  return commands.length > 0 && commands.every(isSilent);
}

/** `s/=.*\/=/` on every line keeps only the names of the settings. */
const blanksValues = (call: Call) => scriptsOf(call).some(({ text }) => /^s(.)=\.\*\$?\1[^&\\]*$/.test(text));

/** Where the text of `a`, `i`, `c` or a comment ends differs between versions, so those are not vouched for. */
const onlyPrints = (script: string) =>
  readSedScript(script).every(
    ({ name, flags, argument }) => /^[^aicrR#]$/.test(name) && argument === undefined && !flags.includes("e"),
  );

/** A script that puts other text in place of all behind a `=` or `:`. */
const MASKS_VALUES = /[=:]\\?\)?(?:\\s\*| \*)?\.(?:\*|\\?\+)/;

function excerptOf(call: Call): Excerpt | undefined {
  const { flags } = call;
  const script = textsOf(scriptsOf(call)).join("\n");
  if (flags.has("i") || MASKS_VALUES.test(script)) return undefined;
  const pattern = flags.has("quiet") ? /^\/([^/]*)\/p$/.exec(script)?.[1] : undefined;
  return { holding: pattern ? textsFoundBy([pattern]) : undefined };
}

function modeInPlace(call: Call): Write["mode"] {
  if (leavesNothing(call)) return "empty";
  return blanksValues(call) ? "replace" : "edit";
}

export default program({
  names: ["sed"],
  options: "e|expression= f|file= i|in-place=? I n|quiet|silent l|line-length= E|r|regexp-extended -suz",
  style: GNU,
  launches: (call) => asides(commandsOf(call, /e /).flatMap(({ name, argument }) => (name === "e" && argument) || [])),
  effects(call, does) {
    for (const { name, argument } of commandsOf(call, /w/i)) {
      if (argument && name !== "e") does.write(does.around.holes.word(argument), "replace");
    }
    if (!call.flags.has("i", "I")) return;
    const hasBackup = Boolean((call.flags.value("i") ?? bsdSuffix(call))?.text);
    const mode = hasBackup ? "edit" : modeInPlace(call);
    for (const word of filesOf(call)) does.write(word, mode, { expectsFile: true });
  },
  reads: filesOf,
  shows: excerptOf,
  text: scriptsOf,
  isComplete: (call) =>
    hasOnly("e i I n E r s z")(call) &&
    commandsOf(call, /./).every(({ name, flags }) => name && !`${name}${flags}`.includes("e")),
  onlyReads: { unlessOption: ["in-place", "I", "file"], unless: (call) => scriptUnless(scriptsOf(call), onlyPrints) },
});
