#!/usr/bin/env node
const cli = new URL("../dist/cli/main.js", import.meta.url);

// An install from git with scripts turned off has built nothing yet.
if (!process.getBuiltinModule("node:fs").existsSync(cli)) {
  const { tsImport } = await import("tsx/esm/api");
  await (await tsImport("../src/setup/build/scripts.ts", import.meta.url)).buildScripts();
}
await import(cli);
