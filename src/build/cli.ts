import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { writeAtomically } from "../system/files.ts";
import { NODE_BUNDLE } from "./bundle.ts";
import { inPackage } from "./package-root.ts";

/** Bundles the CLI for Node in chunks, so that each command loads only what it uses. */
export async function buildCli(): Promise<void> {
  const outdir = inPackage("dist/cli");
  const { outputFiles } = await build({
    ...NODE_BUNDLE,
    entryPoints: { main: "src/cli/main.ts" },
    outdir,
    format: "esm",
    splitting: true,
    minify: true,
    keepNames: true,
    external: ["esbuild"],
    // For the CommonJS libraries in the bundle.
    banner: { js: "var require = process.getBuiltinModule;" },
    write: false,
  });

  // Chunks are named by their content, so the CLI is whole at every moment if its entry point goes last.
  const isEntry = (path: string) => Number(path === join(outdir, "main.js"));
  for (const { path, contents } of outputFiles.toSorted((a, b) => isEntry(a.path) - isEntry(b.path))) {
    writeAtomically(path, contents);
  }
  const current = new Set(outputFiles.map((file) => file.path));
  for (const file of readdirSync(outdir)) if (!current.has(join(outdir, file))) rmSync(join(outdir, file));
}
