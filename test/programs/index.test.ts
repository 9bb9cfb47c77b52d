import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { INDEX_FILE, programIndex } from "../../scripts/program-index-text.ts";
import { allPrograms } from "../../src/programs/look-up.ts";
import { NODE_BUNDLE } from "../../src/setup/build/bundle.ts";

test("the index is current (npm run index writes it)", async () => {
  expect(readFileSync(INDEX_FILE, "utf8")).toBe(await programIndex());
});

test("each name is described in one place", () => {
  const names = allPrograms().flatMap((program) => program.names);
  expect(names.length).toBeGreaterThan(1000);
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});

test("a handler starts without the descriptions", async () => {
  const entry = "handlers/rules.ts";
  const { metafile } = await build({ ...NODE_BUNDLE, entryPoints: [entry], write: false, metafile: true });
  const loaded = new Set([entry]);
  for (const file of loaded) {
    for (const { path, kind } of metafile.inputs[file]?.imports ?? [])
      if (kind === "import-statement") loaded.add(path);
  }
  expect(loaded).toContain("src/programs/index.ts");
  expect(
    [...loaded].filter((path) => /^src\/programs\/(?:platforms|databases|system|languages|git|recipes)\//.test(path)),
  ).toEqual([]);
});
