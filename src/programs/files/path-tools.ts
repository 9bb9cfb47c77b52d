import { UNREADABLE } from "../../base/markers.ts";
import { basename, resolvePath } from "../../base/paths.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { hasOperand } from "../operands.ts";
import { printsText } from "../outputs.ts";
import { here } from "./searches.ts";

/** The last argument, if the line spells it out. */
export function lastPath({ invocation }: Call): string | undefined {
  const last = invocation.args.at(-1);
  return last?.kind === "literal" && !last.text.startsWith("-") ? last.text : undefined;
}

const printsPath = (change: (path: string, cwd: string | undefined) => string | undefined) =>
  printsText((call) => {
    const path = lastPath(call);
    return path && change(path, call.invocation.cwd);
  });

/** Programs that print a path, which a later command may then act on. */
export default [
  program({
    names: ["pwd"],
    prints: printsText(({ invocation }) => invocation.cwd ?? "."),
    onlyReads: true,
    printsNoSecrets: true,
  }),
  program({
    names: ["whoami"],
    prints: printsText((_, { home }) => basename(home)),
    onlyReads: true,
    printsNoSecrets: true,
  }),
  program({
    names: ["which"],
    prints: printsPath((name) => `/usr/bin/${name}`),
    onlyReads: true,
    printsNoSecrets: true,
  }),
  program({ names: ["realpath", "readlink"], prints: printsPath(resolvePath), onlyReads: true }),
  program({
    names: ["dirname"],
    text: "all",
    prints(call, input) {
      // A script's own folder is unknown but never empty, like a path that a program computes.
      if (hasOperand(call, /^\$\{?(?:0|BASH_SOURCE(?:\[0\])?)\}?$/)) return { origin: "typed", text: UNREADABLE };
      return printsPath((path, cwd) => resolvePath(`${path}/..`, cwd))(call, input);
    },
    onlyReads: true,
  }),
  program({
    names: ["basename"],
    text: "all",
    prints(call, input) {
      if (call.invocation.args.length !== 1) return input.filtered;
      // In a loop over everything here, each base name is the file itself.
      const isEachFile = call.operands[0]?.kind === "glob" && hasOperand(call, /^(?:\.\/)?\*\/?$/);
      return isEachFile
        ? { origin: "program", listing: { roots: here([]), filtered: false } }
        : printsPath(basename)(call, input);
    },
    onlyReads: true,
  }),
  program({
    names: ["mktemp"],
    isComplete: true,
    options: "p= tmpdir=? suffix=",
    // Wherever it is made, it is new and holds nothing else, so it is placed in the temp folder.
    prints: printsText(({ operands }) => `/tmp/${basename(operands[0]?.marked ?? "tmp.XXXXXXXXXX")}`),
  }),
];
