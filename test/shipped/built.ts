// Every form in which the code is shipped, and copies that note which lazy modules they load.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";
import { afterAll } from "vitest";
import { layOutPrograms } from "../../scripts/deb/programs.ts";
import { findCompiler } from "../../src/setup/build/bun.ts";
import { bundleForNode, NODE_BUNDLE } from "../../src/setup/build/bundle.ts";
import { entryOf } from "../../src/setup/build/handler.ts";
import { inPackage } from "../../src/setup/build/package-root.ts";
import { type HandlerName, handlerPath } from "../../src/setup/executables.ts";
import { CLI } from "../support/run.ts";

/** The words that start each form of a program, by the form's name. */
export type Forms = Record<string, readonly string[]>;

const folder = mkdtempSync(join(tmpdir(), "secondlook-built-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

export async function cliForms(): Promise<Forms> {
  const compile = await findCompiler();
  return {
    bundle: [process.execPath, CLI],
    ...(compile && { Debian: [await layOutPrograms(compile, join(folder, "deb"))] }),
  };
}

export async function handlerForms(name: HandlerName): Promise<Forms> {
  const fallback = join(folder, `secondlook-${name}`);
  writeFileSync(fallback, await bundleForNode(entryOf(name)), { mode: 0o755 });
  return { compiled: [handlerPath(name)], "Node fallback": [fallback] };
}

const lazyModules = new Set<string>();
const log = join(folder, "loaded");

/** Puts a module in front of each one that our code imports lazily, to log that it was loaded. */
const tracing: Plugin = {
  name: "tracing",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /./ }, ({ kind, path, resolveDir, namespace }) => {
      const isOurs = namespace === "file" && !relative(inPackage(""), resolveDir).includes("node_modules");
      // The index of programs loads their descriptions with `require`.
      if (!isOurs || !["dynamic-import", "require-call"].includes(kind)) return undefined;
      const name = path.startsWith(".") ? `./${relative(inPackage(""), resolve(resolveDir, path))}` : path;
      lazyModules.add(name);
      return { path: name, namespace: "traced" };
    });
    onLoad({ filter: /./, namespace: "traced" }, ({ path }) => ({
      contents: `
        import * as whole from "${path}";
        export * from "${path}";
        export default whole.default;
        require("node:fs").appendFileSync(${JSON.stringify(log)}, "${path}\\n");`,
      resolveDir: inPackage(""),
    }));
  },
};

export async function tracedForm(entry: string): Promise<Forms> {
  const outfile = join(folder, `${entry.replaceAll("/", "-")}.cjs`);
  const define = { "import.meta.url": JSON.stringify(pathToFileURL(inPackage("dist/cli/main.js"))) };
  await build({ ...NODE_BUNDLE, entryPoints: [entry], outfile, define, external: ["esbuild"], plugins: [tracing] });
  return { traced: [process.execPath, outfile] };
}

/** The lazy modules that no traced form has loaded so far. */
export function neverLoaded(): string[] {
  const loaded = new Set(readFileSync(log, "utf8").split("\n"));
  return [...lazyModules].filter((name) => !loaded.has(name)).sort();
}
