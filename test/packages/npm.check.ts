import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { inPackage } from "../../src/setup/build/package-root.ts";
import { runIn } from "../support/run.ts";
import { sandbox } from "../support/sandbox.ts";
import { expectCheckAndInstall, npm, pack } from "./support.ts";

let packed: Awaited<ReturnType<typeof pack>>;
beforeAll(async () => {
  packed = await pack("");
});

const start = (file: string) => readFileSync(file).toString("latin1", 0, 4);

async function installFrom(source: string, ...flags: string[]) {
  const box = sandbox();
  box.write("package.json", "{}");
  await npm(box.project, "install", source === "git" ? `git+file://${inPackage("")}` : packed.tarball, ...flags);
  return { box, program: `${box.project}/node_modules/.bin/secondlook` };
}

test("the tarball passes publint and holds no binaries or tests", async () => {
  await npm(inPackage(""), "exec", "--", "publint", "--strict", packed.tarball);
  expect(packed.files.filter((file) => /^package\/(dist\/secondlook|test\/)|node_modules/.test(file))).toEqual([]);
  expect(readFileSync(packed.tarball).length).toBeLessThan(3e6);
});

test.each(["tarball --ignore-scripts", "git", "git --ignore-scripts"])(
  "from %s, check works and install sets a compiled handler",
  async (how) => {
    const [source, ...flags] = how.split(" ");
    const { box, program } = await installFrom(source, ...flags);
    const { handler } = await expectCheckAndInstall(box, program);
    expect(start(handler)).toBe("\x7fELF");
  },
);

test("installed globally, it works too", async () => {
  const box = sandbox();
  await npm(box.project, "install", "--global", "--prefix", box.base, packed.tarball);
  const { handler } = await expectCheckAndInstall(box, `${box.base}/bin/secondlook`);
  expect(start(handler)).toBe("\x7fELF");
});

test("where Bun dies, as without SSE4.2, install says so and sets a Node script", async () => {
  const { box, program } = await installFrom("tarball");
  await runIn(box, "rm", ["-r", "node_modules/bun", "node_modules/@oven"]);
  box.write("node_modules/bun/bin/bun.exe", "#!/bin/sh\nkill -ILL $$\n", 0o755);
  const { handler, installed } = await expectCheckAndInstall(box, program);
  expect(installed.stderr).toContain("Bun does not run here");
  expect(start(handler)).toMatch(/^#!\//);
});
