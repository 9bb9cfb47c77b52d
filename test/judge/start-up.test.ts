import { build } from "esbuild";
import { expect, test } from "vitest";

test.each([
  ["a harmless line", "handlers/judge.ts"],
  ["a line that may be a password", "src/judge/route.ts"],
  ["a question", "src/judge/question.ts"],
  ["a cached verdict", "src/judge/opinion.ts"],
])("%s loads neither execa, undici nor zod", async (_, entry) => {
  const options = { bundle: true, platform: "node", format: "esm", packages: "external", write: false } as const;
  const { metafile } = await build({ ...options, conditions: ["bundled"], entryPoints: [entry], metafile: true });
  const loaded = new Set([entry]);
  for (const file of loaded) {
    for (const { path, kind } of metafile.inputs[file]?.imports ?? [])
      if (kind === "import-statement") loaded.add(path);
  }
  expect(loaded.size).toBeGreaterThan(3);
  expect([...loaded].filter((path) => /^(execa|undici|zod)\b/.test(path))).toEqual([]);
});
