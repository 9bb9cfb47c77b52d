import { build } from "esbuild";
import { NODE_BUNDLE } from "../src/build/bundle.ts";

/** One file with no imports but Node's own, so that it also works when copied into OpenCode's plugins folder. */
export async function buildOpenCodePlugin(): Promise<void> {
  await build({
    ...NODE_BUNDLE,
    entryPoints: ["install/opencode/plugin.ts"],
    outfile: "dist/opencode/secondlook.js",
    format: "esm",
    minify: true,
    // For the CommonJS libraries in the bundle.
    banner: { js: "var require = process.getBuiltinModule;" },
  });
}
