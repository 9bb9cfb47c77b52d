// Builds dist/: the CLI and the handlers. A handler whose code has not changed is left as it is.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { findCompiler } from "../src/setup/build/bun.ts";
import { bundleForNode } from "../src/setup/build/bundle.ts";
import { buildHandler, entryOf, ORDER_FILES } from "../src/setup/build/handler.ts";
import { inPackage } from "../src/setup/build/package-root.ts";
import { buildScripts } from "../src/setup/build/scripts.ts";
import { HANDLER_NAMES, type HandlerName, handlerPath } from "../src/setup/executables.ts";

/** Changes with any code that goes into the handler, with the way it is built, and with Bun's version. */
async function fingerprint(name: HandlerName): Promise<string> {
  const recipe = readdirSync(inPackage("src/setup/build")).map((file) => `src/setup/build/${file}`);
  const hash = createHash("sha256").update(await bundleForNode(entryOf(name)));
  hash.update((await findCompiler()) ? "bun" : "node");
  for (const file of [...recipe, ...ORDER_FILES, "package.json"]) hash.update(readFileSync(inPackage(file)));
  return hash.digest("hex");
}

async function refreshHandler(name: HandlerName): Promise<void> {
  const [outfile, stamp, wanted] = [handlerPath(name), inPackage(`dist/.${name}.sha256`), await fingerprint(name)];
  if ([outfile, stamp].every(existsSync) && readFileSync(stamp, "utf8") === wanted) return;
  await buildHandler(name, outfile);
  writeFileSync(stamp, wanted);
  console.error(`Built dist/secondlook-${name}`);
}

try {
  await buildScripts();
  for (const name of HANDLER_NAMES) await refreshHandler(name);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
