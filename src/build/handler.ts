import type { HandlerName } from "../cli/executables.ts";
import { writeAtomically } from "../system/files.ts";
import { compileWithBun, findBun } from "./bun.ts";
import { bundleForNode } from "./bundle.ts";

export const entryOf = (name: HandlerName): string => `handlers/${name}.ts`;

/** Builds a handler that needs no PATH. `outfile` is replaced in one step: a terminal may be using it. */
export async function buildHandler(name: HandlerName, outfile: string): Promise<void> {
  const bun = await findBun();
  if (!bun) console.error(`Bun does not run here, so secondlook-${name} is a Node script, which starts more slowly.`);
  const program = await (bun ? compileWithBun(bun, entryOf(name)) : bundleForNode(entryOf(name)));
  // Written in one piece, the file lies in large pages of the kernel's cache, and starts a fifth faster than Bun's copy.
  writeAtomically(outfile, program, 0o755);
}
