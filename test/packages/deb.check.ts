import { existsSync } from "node:fs";
import { readSettings } from "@secondlook/protocol/settings";
import { beforeAll, expect, test } from "vitest";
import { inPackage } from "../../src/setup/build/package-root.ts";
import { runIn } from "../support/run.ts";
import { sandbox } from "../support/sandbox.ts";
import { expectCheckAndInstall, npm } from "./support.ts";

let deb: string;
beforeAll(async () => {
  deb = (await npm(inPackage(""), "run", "--silent", "deb")).stdout.split("\n").at(-1);
});

/** Installs the package into the sandbox's system root. */
async function installed() {
  const box = sandbox();
  box.write(`${box.systemRoot}/var/lib/dpkg/status`, "");
  const dpkg = async (...args: string[]) => {
    const forced = "--force-depends,not-root,script-chrootless,bad-path";
    const result = await runIn(box, "dpkg", [`--root=${box.systemRoot}`, `--log=${box.base}/log`, forced, ...args]);
    expect(result.exitCode, String(result.stderr)).toBe(0);
  };
  await dpkg("--install", deb);
  return { box, dpkg, usr: `${box.systemRoot}/usr` };
}

test.runIf(process.arch === "x64")("needs a processor that can run it", async () => {
  expect((await runIn(sandbox(), "dpkg-deb", ["--field", deb, "Depends"])).stdout).toContain("sse4.2-support");
});

test("works without Node, uses the handler in /usr/bin, has a manual, and a purge takes the hook out", async () => {
  const { box, dpkg, usr } = await installed();
  const withoutNode = { ...box, env: { ...box.env, PATH: `${usr}/bin` } };
  const { handler } = await expectCheckAndInstall(withoutNode, `${usr}/bin/secondlook`, "--system", "--fail-closed");
  expect(handler).toBe(`${usr}/bin/secondlook-rules`);

  const manual = await runIn(box, "man", ["--warnings", "-l", `${usr}/share/man/man1/secondlook.1.gz`]);
  expect(manual.stderr).toBe("");
  expect(manual.stdout).toMatch(/secondlook install.*--fail-closed/s);

  await dpkg("--purge", "secondlook");
  expect(readSettings(box.places).hook).toBeUndefined();
  const left = await runIn(box, "find", [box.systemRoot, "-type", "f", "-not", "-path", "*/var/lib/dpkg/*"]);
  expect(left.stdout).toBe("");
  expect(existsSync(handler)).toBe(false);
});
