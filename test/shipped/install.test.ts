import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { INSTALL_HOSTS } from "../../src/hosts/names.ts";
import { runIn } from "../support/run.ts";
import { sandbox } from "../support/sandbox.ts";
import { cliForms } from "./built.ts";

// Users never pass --system-root. Bubblewrap lets us leave it out too, by hiding the machine's own settings.
const hidden = ["/etc", "/usr/local/etc"].filter(existsSync).flatMap((folder) => ["--tmpfs", folder]);
const ISOLATED = ["--dev-bind", "/", "/", ...hidden, "--ro-bind-try", "/etc/alternatives", "/etc/alternatives"];
const canIsolate = spawnSync("bwrap", [...ISOLATED, "true"]).status === 0;

describe.each(Object.entries(await cliForms()))("the CLI's %s form", (_, cli) => {
  test.each(INSTALL_HOSTS)("doctor passes after install --host %s", async (host) => {
    const box = sandbox();
    const [program, ...start] = canIsolate ? ["bwrap", ...ISOLATED, ...cli] : [...cli, "--system-root", box.systemRoot];
    const run = (...args: string[]) =>
      runIn(box, program, [...start, ...args], { all: true, env: { PATH: "/usr/bin:/bin" } });

    const installed = await run("install", "--host", host);
    expect(installed.exitCode, installed.all).toBe(0);
    const examined = await run("doctor");
    expect(examined.exitCode, examined.all).toBe(0);
    expect(examined.stdout).toContain("No problems found.");
  });
});
