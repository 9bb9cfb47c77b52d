import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { writeAtomically } from "../../base/os/write-atomically.ts";
import { NODE_BUNDLE } from "./bundle.ts";
import { inPackage } from "./package-root.ts";

/** Fills `folder` with the bundle of `entry`, as `name`.js and its chunks. */
async function bundleInto(folder: string, name: string, entry: string, options: BuildOptions = {}): Promise<void> {
  const outdir = inPackage(folder);
  const { outputFiles } = await build({
    ...NODE_BUNDLE,
    entryPoints: { [name]: entry },
    outdir,
    format: "esm",
    minify: true,
    keepNames: true,
    // For the CommonJS libraries in the bundle.
    banner: { js: "var require = process.getBuiltinModule;" },
    ...options,
    write: false,
  });

  // Chunks are named by their content, so the bundle is whole at every moment if its entry point goes last.
  const isEntry = (path: string) => Number(path === join(outdir, `${name}.js`));
  for (const { path, contents } of outputFiles.toSorted((a, b) => isEntry(a.path) - isEntry(b.path))) {
    writeAtomically(path, contents);
  }
  const current = new Set(outputFiles.map((file) => file.path));
  for (const path of readdirSync(outdir).map((file) => join(outdir, file))) {
    if (path.endsWith(".js") && !current.has(path)) rmSync(path, { force: true });
  }
}

/** Builds the parts of dist/ that are the same on every machine. */
export async function buildScripts(): Promise<void> {
  // One file, so that it also works when copied into OpenCode's plugins folder.
  await bundleInto("dist/opencode", "secondlook", "install/opencode/plugin.ts");
  // In chunks, so that each command loads only what it uses.
  await bundleInto("dist/cli", "main", "src/cli/main.ts", { splitting: true, external: ["esbuild"] });
}
