import { byProgram } from "../command.ts";
import { literal, soleHole } from "../word.ts";
import { elsewhere } from "./elsewhere.ts";
import { git } from "./git.ts";
import { perItem } from "./items.ts";
import { asCommand, type Unwrapper } from "./launch.ts";
import { prefixes } from "./prefixes.ts";
import { privileges } from "./privileges.ts";
import { projectScripts } from "./project-scripts.ts";

export const unwrapperOf = byProgram<Unwrapper>(() => ({
  ...prefixes(),
  ...privileges(),
  ...elsewhere(),
  ...perItem(),
  ...projectScripts(),
  git,
}));

/** Stage 3: what a wrapper starts. Shells and interpreters are in effects/code.ts, as their code may come from anywhere. */
export const unwrap: Unwrapper = (invocation, known) => {
  const { name, program, args } = invocation;
  // `$SUDO rm ...` runs the rest whether the variable names a wrapper or is empty.
  if (name && soleHole(name)?.mayBeEmpty && !args[0]?.text.startsWith("-")) return asCommand(args);
  if (name?.text.startsWith("/etc/init.d/")) return asCommand([literal("service"), literal(program), ...args]);
  return unwrapperOf(program.replace(/^(python|php)[\d.]+$/, "$1"))?.(invocation, known) ?? [];
};
