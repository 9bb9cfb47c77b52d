import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import manifest from "../../protocol/package.json" with { type: "json" };
import { inPackage } from "../../src/setup/build/package-root.ts";

test("the source imports only the protocol's public entry points", () => {
  const files = readdirSync(inPackage("src"), { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".ts"),
  );
  const source = files.map((name) => readFileSync(inPackage(`src/${name}`), "utf8")).join("");
  const used = new Set([...source.matchAll(/"@secondlook\/protocol(.*?)"/g)].map(([, entry]) => `.${entry}`));
  expect(used).toContain("./handler");
  expect([...used].filter((entry) => !(entry in manifest.exports))).toEqual([]);
});
