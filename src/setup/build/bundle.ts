import { type BuildOptions, build } from "esbuild";
import { inPackage } from "./package-root.ts";

export const NODE_BUNDLE: BuildOptions = {
  absWorkingDir: inPackage(""),
  bundle: true,
  platform: "node",
  target: "node20",
  // esbuild reads no tsconfig.json under node_modules, where an installed package lies.
  alias: { "@secondlook/protocol": "./protocol/src" },
  conditions: ["bundled", "module"],
  logLevel: "error",
};

/** Starts this very Node, with no look at PATH. A plain `#!` line cannot hold a path with spaces. */
const shebang = (node: string) => (/\s/.test(node) ? `#!/usr/bin/env -S "${node}"` : `#!${node}`);

/** The program as one script for Node. It has no extension, so it must load as CommonJS and as a module alike. */
export async function bundleForNode(entry: string): Promise<string> {
  const { outputFiles } = await build({
    ...NODE_BUNDLE,
    entryPoints: [entry],
    format: "iife",
    banner: { js: `${shebang(process.execPath)}\nvar require = process.getBuiltinModule;` },
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}
