import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, rmSync, statSync, truncateSync, utimesSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { openProbe } from "../../src/facts/probe.ts";
import { repository } from "../support/repository.ts";

const LINES = [
  "git reset --hard HEAD~",
  "git restore '*.txt'",
  "git checkout sub",
  "git clean -ffdx",
  "git push -f origin main",
  "git branch -D main",
  "rm -rf sub",
  "rm -rf .",
];

const timesIn = (folder: string) =>
  ["", ...readdirSync(folder, { recursive: true })].map((file) => [file, statSync(`${folder}/${file}`).mtimeMs]);

/** A program that only leaves a mark to show that it ran. */
function tripwire({ base, write }, path = `${base}/tripwire`) {
  const program = write(path, `#!/bin/sh\n: > ${base}/ran\nexit 1\n`, 0o755);
  return { program, hasRun: () => existsSync(`${base}/ran`) };
}

test("nothing that a repository configures is run, and nothing is written", async () => {
  const repo = repository({ "a.txt": "one\n", "b.txt": "two\n", ".gitattributes": "a.txt filter=x diff=x\n" });
  const { git, write, project, base } = repo;
  git("init", "sub");
  repo.commit("Inner", { "c.txt": "three\n" }, "sub");
  repo.commit("Second");
  repo.publish();
  write("staged.txt", "new\n");
  git("add", "staged.txt");
  for (const file of ["a.txt", "b.txt", "sub/c.txt"]) utimesSync(`${project}/${file}`, 5, 5);

  const { program, hasRun } = tripwire(repo);
  const settings = `core.fsmonitor core.pager core.sshCommand core.alternateRefsCommand pager.rev-list pager.clean
    filter.x.clean filter.x.smudge filter.y.process diff.x.textconv diff.external gpg.program`;
  for (const key of settings.split(/\s+/)) git("config", "--file", `${base}/included`, key, program);
  for (const folder of [".", "sub"]) {
    git("-C", folder, "config", "include.path", `${base}/included`);
    write(`${folder}/.git/info/attributes`, "[bc].txt filter=y\n");
    for (const hook of ["post-index-change", "reference-transaction"]) tripwire(repo, `${folder}/.git/hooks/${hook}`);
  }

  const before = timesIn(project);
  for (const line of LINES) await repo.judge(line);
  expect((await repo.judge("git reset --hard")).reason).toBe("Discards your edits to 1 file: staged.txt.");
  expect(hasRun()).toBe(false);
  expect(timesIn(project)).toEqual(before);

  // Plain git does trip it. Whether it then fails depends on how soon the filter exits.
  spawnSync("git", ["status"], { cwd: project, env: { ...repo.env, GIT_CONFIG_NOSYSTEM: "1" } });
  expect(hasRun()).toBe(true);
});

test("a partial clone fetches nothing", async () => {
  const repo = repository({ "src/a.txt": "one\n" });
  const { program, hasRun } = tripwire(repo);
  repo.publish();
  repo.write("src/a.txt", "staged\n");
  repo.git("add", ".");
  const tree = repo.git("rev-parse", "HEAD:src").trim();
  rmSync(`${repo.project}/.git/objects/${tree.slice(0, 2)}/${tree.slice(2)}`);
  repo.git("config", "remote.origin.promisor", "true");
  repo.git("config", "remote.origin.uploadpack", program);
  repo.git("config", "protocol.file.allow", "always");
  expect((await repo.judge("git reset --hard")).verdict).toBe("ask");
  expect(hasRun()).toBe(false);

  expect(() => repo.git("diff-index", "--cached", "HEAD")).toThrow();
  expect(hasRun()).toBe(true);
});

test("the handler's own PATH and GIT_ variables do not count", async () => {
  const repo = repository();
  const { hasRun } = tripwire(repo, "bin/git");
  vi.stubEnv("GIT_DIR", "/nonexistent");
  const using = openProbe({ ...repo, env: { PATH: `${repo.project}/bin`, GIT_DIR: "/nonexistent" } }, 20_000);
  const { reason } = await repo.judge("git clean -fd", { using });
  vi.unstubAllEnvs();
  expect(reason).toBe("Deletes 1 untracked file: bin/git.");
  expect(hasRun()).toBe(false);
});

test.each(["a.txt", "run.sh", "package.json", ".gitignore", ".git/index", ".git/config", ".git/HEAD"])(
  "a FIFO at %s hangs nothing",
  async (file) => {
    const { project, judge, probe } = repository({ "a.txt": "one\n" });
    rmSync(`${project}/${file}`, { force: true });
    execFileSync("mkfifo", [`${project}/${file}`]);
    const line = "sh run.sh; npm test; git reset --hard; git clean -f; rm -rf .";
    expect((await judge(line, { using: probe(200) })).verdict).toBe("ask");
  },
);

test("a huge file is never read whole", async () => {
  const { write, judge } = repository({ "a.txt": "" });
  for (const file of ["a.txt", "run.sh", "package.json", ".git/index"]) truncateSync(write(file, ""), 2 ** 36);
  expect((await judge("sh run.sh; npm test; git reset --hard")).verdict).toBe("ask");
});

test("with no time left, no verdict is lowered, and a folder that could not be checked asks", async () => {
  const { write, judge, probe } = repository({ "src/a.txt": "one\n" });
  write("src/a.txt", "edited\n");
  expect((await judge("git reset --hard", { using: probe(0) })).reason).not.toContain("a.txt");
  expect((await judge("rm -rf src", { using: probe(0) })).message).toContain("it took too long");
  expect((await judge("rm -rf ~", { using: probe(0) })).verdict).toBe("block");
});

test("a line that can destroy nothing looks nothing up", async () => {
  const { judge } = repository();
  const using = new Proxy({}, { get: (_, key) => (key === "then" ? undefined : expect.unreachable(String(key))) });
  for (const line of ["ls -la", "git status", "rm a.txt", "echo hi > out.txt", "make test"]) {
    expect((await judge(line, { using })).verdict).toBe("allow");
  }
});

test("a look-up that fails loses no finding", async () => {
  const { judge, probe } = repository();
  const using = { ...probe(), realPath: () => expect.unreachable() };
  expect((await judge("git reset --hard", { using })).verdict).toBe("ask");
});
