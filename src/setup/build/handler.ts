import { writeAtomically } from "../../base/os/write-atomically.ts";
import { findCompiler } from "./bun.ts";
import { bundleForNode } from "./bundle.ts";

export const AHEAD_OF_TIME = [
  "--aot",
  // With no way left to run code that is not compiled in, the means to do so are trimmed too.
  "--disallow-code-generation-from-strings=strict",
  "--trim-locales=en",
  // Bun cannot start in a folder that has been deleted. A handler is told its folder, and needs none of its own.
  "--compile-exec-argv=--cwd=/",
];

/** Written by `npm run order`, the most important first. */
export const ORDER_FILES = ["handlers/foreseen.order", "handlers/checkpoint.order"];

export const entryOf = (name: string): string => `handlers/${name}.ts`;

/** Builds a handler that needs no PATH. `outfile` is replaced in one step: a terminal may be using it. */
export async function buildHandler(name: string, outfile: string): Promise<void> {
  const compile = await findCompiler();
  if (!compile) console.error(`Bun does not run here, so secondlook-${name} is a Node script, and slower to start.`);
  const order = `--aot-order=${ORDER_FILES.join(",")}`;
  const program = await (compile ? compile(entryOf(name), ...AHEAD_OF_TIME, order) : bundleForNode(entryOf(name)));
  // Written in one piece, the file lies in large pages of the kernel's cache, and starts a fifth faster than Bun's copy.
  writeAtomically(outfile, program, 0o755);
}
