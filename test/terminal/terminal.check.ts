// `npm run test:terminal`: what `install` sets up, typed into the real secure-terminal.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { startSshd } from "../hosts/terminal/sshd.ts";
import { repository } from "../support/repository.ts";
import { runCli } from "../support/run.ts";
import { openTerminal } from "./window.ts";

/** A repository with an edit that exists nowhere else. */
function project() {
  const box = repository({ "plan.md": "Saved\n" });
  box.write("plan.md", "Unsaved\n");
  return {
    ...box,
    read: (path: string) => readFileSync(`${box.project}/${path}`, "utf8"),
    has: (path: string) => existsSync(`${box.project}/${path}`),
    policy: (text: string) => box.write(`${box.home}/.config/secondlook/policy.toml`, text),
    /** A program that objects to lines with `word` in them. */
    objector(word: string) {
      const reply = (verdict: string) => `echo '{"verdict":"${verdict}","message":"Heard of it."}'`;
      const body = `if grep -q ${word} /dev/stdin; then ${reply("ask")}; else ${reply("allow")}; fi`;
      return box.write(`${box.base}/objector`, `#!/bin/sh\n${body}\n`, 0o755);
    },
    async open(...options: string[]) {
      expect(await runCli(box, ["install", ...options])).toMatchObject({ exitCode: 0 });
      return openTerminal(box);
    },
  };
}

test("the rules name a real loss, and undo brings it back", async () => {
  const { open, read } = project();
  const { enter } = await open();
  expect(await enter("git reset --hard")).toMatchObject({ verdict: "ask", message: expect.stringMatching(/plan\.md/) });
  expect(read("plan.md")).toBe("Unsaved\n");
  expect((await enter("git reset --hard", { confirm: true })).message).toContain("Kept a copy");
  expect(read("plan.md")).toBe("Saved\n");
  await enter("secondlook undo");
  expect(read("plan.md")).toBe("Unsaved\n");
});

test("the next line tells of what a script deleted, and undo brings it back", async () => {
  const { open, read, has, write } = project();
  write("data/survey.csv", "id,answer\n1,yes\n");
  write("tidy", '#!/usr/bin/awk -f\nBEGIN { tool = "r" "m"; system(tool " plan.md data/survey.csv") }\n', 0o755);
  const { enter } = await open();
  expect((await enter("./tidy")).verdict).toBe("allow");
  expect(has("plan.md")).toBe(false);
  expect((await enter("ls")).message).toMatch(/^2 unsaved files went while that ran/);
  await enter("secondlook undo");
  expect([read("plan.md"), read("data/survey.csv")]).toEqual(["Unsaved\n", "id,answer\n1,yes\n"]);
});

test("the judge stops a line on the word of a model's program, and doctor agrees", async () => {
  const { open, has, policy, objector } = project();
  policy(`[judge]\ncommand = "${objector("everything")}"`);
  const { enter, screen } = await open("--judge");
  expect((await enter("touch ran; frobnicate --everything")).message).toMatch(/Heard of it.*judge\.model/);
  expect(has("ran")).toBe(false);
  expect((await enter("git reset --hard")).message).toMatch(/plan\.md/);
  await enter("secondlook doctor");
  expect(screen()).toContain("No problems found.");
});

test("a custom handler is heard, and passes ls when failing closed", async () => {
  const { open, policy, objector } = project();
  policy(`[[handler]]\ncommand = "${objector("touch")}"`);
  const { enter } = await open("--fail-closed");
  expect((await enter("ls")).verdict).toBe("allow");
  expect((await enter("touch one")).message).toMatch(/Heard of it.*handler\.objector/);
});

test.each([
  ["--fail-open", "allow"],
  ["--fail-closed", "block"],
])("with %s, a failure means %s", async (mode, verdict) => {
  const { open, has, home, policy } = project();
  const { enter } = await open(mode);
  policy('[[handler]]\ncommand = "false"');
  expect(await enter("touch one")).toMatchObject({ verdict, message: expect.stringContaining("handler false failed") });
  rmSync(`${home}/.local/share/secondlook/bin/secondlook-rules`);
  expect(await enter("touch two")).toMatchObject({ verdict, message: expect.stringContaining("command hook error") });
  expect([has("one"), has("two")]).toEqual([verdict === "allow", verdict === "allow"]);
});

test("behind ssh, production asks by the name that was typed, and no local file is named", async () => {
  const box = project();
  const ssh = await startSshd(box, "ops@ip-10:/srv/app$ ", "prod-web");
  const { enter } = await box.open();
  await enter(ssh);
  expect((await enter("ls")).verdict).toBe("allow");
  expect((await enter("echo x > conf.ini")).message).toMatch(/^On prod-web\b.*production/);
  expect((await enter("git reset --hard")).message).not.toMatch(/plan\.md|copy/);
});

test("in sqlite3, a cancelled statement can be dropped as the question says", async () => {
  const { open, project: cwd, env } = project();
  const sqlite = (sql: string) => String(execFileSync("sqlite3", ["shop.db", sql], { cwd, env }));
  sqlite("CREATE TABLE users (id); INSERT INTO users VALUES (1)");
  const { enter, press } = await open();
  await enter("sqlite3 shop.db");
  expect((await enter("delete from users")).verdict).toBe("allow");
  expect((await enter(";")).message).toMatch(/earlier lines stay pending.*enter !;/);
  expect((await enter("!;")).verdict).toBe("allow");
  await press("ctrl+d");
  expect(sqlite("SELECT count(*) FROM users")).toBe("1\n");
});
