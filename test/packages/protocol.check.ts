import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { inPackage } from "../../src/setup/build/package-root.ts";
import { runCli, runIn } from "../support/run.ts";
import { sandbox } from "../support/sandbox.ts";
import { npm, pack } from "./support.ts";

const TYPED_USE = `import { callHandler, type Reply } from "@secondlook/protocol";
// @ts-expect-error
export const reply: Reply = { verdict: "maybe" };
export const call = callHandler;
`;

test("the protocol package alone passes publint and builds a typed handler that conforms", async () => {
  const { tarball } = await pack("protocol");
  await npm(inPackage(""), "exec", "--", "publint", "--strict", tarball);

  const box = sandbox();
  box.write("package.json", '{ "type": "module" }');
  box.write("handler.ts", readFileSync(inPackage("protocol/examples/handler.ts")));
  box.write("typed.ts", TYPED_USE);
  await npm(box.project, "install", tarball, `@types/node@${manifest.devDependencies["@types/node"]}`);
  const flags = ["--strict", "--module", "nodenext", "--types", "node", "handler.ts", "typed.ts"];
  expect(await runIn(box, inPackage("node_modules/.bin/tsc"), flags)).toMatchObject({ stdout: "", exitCode: 0 });

  const { exitCode, stdout } = await runCli(box, ["conform", "--", process.execPath, "handler.js"]);
  expect(exitCode, String(stdout)).toBe(0);
});
