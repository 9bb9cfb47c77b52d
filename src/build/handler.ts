import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { HandlerName } from "../cli/executables.ts";
import { compileWithBun, findBun } from "./bun.ts";
import { bundleForNode } from "./bundle.ts";

export const entryOf = (name: HandlerName): string => `handlers/${name}.ts`;

/** Builds a handler that needs no PATH. `outfile` is replaced in one step: a terminal may be using it. */
export async function buildHandler(name: HandlerName, outfile: string): Promise<void> {
  const draft = `${outfile}.${process.pid}.tmp`;
  mkdirSync(dirname(outfile), { recursive: true });
  try {
    const bun = await findBun();
    if (bun) {
      await compileWithBun(bun, entryOf(name), draft);
    } else {
      console.error(`Bun does not run here, so secondlook-${name} is a script for Node, which starts more slowly.`);
      writeFileSync(draft, await bundleForNode(entryOf(name)), { mode: 0o755 });
    }
    renameSync(draft, outfile);
  } finally {
    rmSync(draft, { force: true });
  }
}
