import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { later, WORK, watched } from "../../guard/afterwards/support.ts";
import { CLI, runCli, runIn } from "../../support/run.ts";

const PLAN = WORK.files?.["plan.md"];

async function overwritten() {
  const box = watched();
  await box.run("echo new > plan.md", () => box.write("plan.md", "new\n"));
  return box;
}

describe("a bare undo", () => {
  test.each(["cancelled", "unanswered"])("does not roll back edits that follow a question that was %s", async (how) => {
    const box = watched();
    const asked = await box.start("git reset --hard");
    expect(asked.verdict).toBe("ask");
    if (how === "cancelled") await asked.end("cancelled");
    const edited = `${box.read("app.py")}# later\n`;
    box.write("app.py", edited);
    expect(await box.undo()).toContain("nothing to undo");
    expect(box.read("app.py")).toBe(edited);
  });

  test("takes a question's line that has evidently run", async () => {
    const box = watched();
    await box.start("git reset --hard");
    box.git("reset", "--hard");
    await box.undo();
    expect(box.read("app.py")).toBe(WORK.files?.["app.py"]);
  });

  test("passes over a line that took nothing, and another project's", async () => {
    const box = await overwritten();
    await box.run("rm -r data");
    const other = `${box.home}/other`;
    box.git("init", other);
    box.write(`${other}/a.md`, "theirs");
    await box.run({ command: "echo b > a.md", cwd: other }, () => box.write(`${other}/a.md`, "b"));
    expect(await box.undoIn(box.home)).toMatch(/nothing to undo in this project.*echo b > a\.md/s);
    expect(await box.undoIn(`${box.project}/data`)).toMatch(/"secondlook undo \w{8}" goes back/);
    expect([box.read("plan.md"), box.read(`${other}/a.md`)]).toEqual([PLAN, "b"]);
  });

  test("takes the newest copy though the clock has been set back", async () => {
    const box = watched();
    later(60);
    await box.run("rm -r data", () => box.remove("data"));
    later(-60);
    await box.run("rm plan.md", () => box.remove("plan.md"));
    expect(await box.undo()).toContain('before "rm plan.md"');
  });

  test.each(["records/ID.json", "parts/ID/listing.json"])("takes no older copy when %s is damaged", async (file) => {
    const box = await overwritten();
    await box.run("rm -r data", () => box.remove("data"));
    const [{ id }] = box.copies();
    box.write(`${box.store}/${file.replace("ID", id)}`, '{"half');
    expect(await box.undo()).toContain(`the newest copy, ${id}, is damaged`);
    expect(box.read("plan.md")).toBe("new\n");
    expect((await runCli(box, ["doctor"])).stdout).toContain(`The copy ${id} is damaged`);
  });
});

describe("a file that has changed since the line", () => {
  async function changed() {
    const box = watched();
    await box.run("tidy", () => [box.write("plan.md", "new\n"), box.remove("data")]);
    box.write("plan.md", "later work\n");
    return box;
  }

  test("is left, with no terminal, until --yes", async () => {
    const box = await changed();
    expect(await box.undo()).toMatch(/Restored 1 file.*Not restored.*plan\.md.*--yes/s);
    expect(box.read("plan.md")).toBe("later work\n");
    const back = /undo (\w{8})" goes back/.exec(await box.undo("--yes"))?.[1] as string;
    expect(box.read("plan.md")).toBe(PLAN);
    await box.undo(back);
    expect(box.read("plan.md")).toBe("later work\n");
  });

  test.each([
    ["y", PLAN],
    ["", "later work\n"],
  ])("is asked about at a terminal, where %j is the answer", async (answer, content) => {
    const box = await changed();
    const command = `${process.execPath} ${CLI} --system-root ${box.systemRoot} undo`;
    const session = runIn(box, "script", ["-qec", command, "/dev/null"], { input: undefined });
    session.stdout?.on("data", (text) => `${text}`.includes("[y/N]") && session.stdin?.write(`${answer}\r`));
    await session;
    expect(box.read("plan.md")).toBe(content);
  });

  test("is shown by --diff, which changes nothing and steers no terminal", async () => {
    const box = await changed();
    box.write("plan.md", "later \x1b[2J work\n");
    expect(await box.undo("plan.md", "--diff")).toMatch(
      /^--- plan\.md \(now\)\n.*-later \\u\{1b\}\[2J work\n\+An afternoon/s,
    );
    expect(box.read("data/survey.csv")).toBeUndefined();
  });
});

test("a path gives back only that file or folder, as it was kept last", async () => {
  const box = await overwritten();
  await box.run("tidy", () => box.remove("plan.md", "data"));
  await box.undoIn(box.home, "project/plan.md");
  expect([box.read("plan.md"), box.read("data/survey.csv")]).toEqual(["new\n", undefined]);
  await box.undo("data/");
  expect(box.read("data/survey.csv")).toContain("by hand");
});

test("--list says what each line took", async () => {
  const box = watched();
  await box.run("rm -r data plan.md", () => box.remove("data"));
  await box.run("rm plan.md");
  expect(await box.undo("--list")).toMatch(/^ID .*\n.* rm -r data plan\.md .*\n +1 deleted: data\/survey\.csv$/);
});

test("--purge forgets one copy or one path, in checkpoints too", async () => {
  const box = await overwritten();
  await box.run("tidy", () => box.remove("data"));
  await box.undo("--purge", box.copies()[0].id);
  expect(box.stored()).not.toContain("by hand");
  expect(box.stored()).toContain("afternoon");
  await box.undo("--purge", "plan.md");
  expect(box.stored()).not.toContain("afternoon");
  expect(box.stored()).toContain("rounded");
});

test.each(["tidy", "rm -r data"])("a folder that %s took comes back with its mode", async (line) => {
  const box = watched();
  box.write("data/private/a.md", "words");
  fs.chmodSync(`${box.project}/data/private`, 0o700);
  await box.run(line, () => box.remove("data"));
  await box.undo("data/private/a.md");
  expect(fs.statSync(`${box.project}/data/private`).mode & 0o777).toBe(0o700);
});

test.runIf(process.getuid?.() === 0)("an undo as root leaves nothing of root's in a user's store", async () => {
  const box = await overwritten();
  execFileSync("chown", ["-R", "4242:4242", box.home]);
  await box.undo();
  expect(box.copies()).toHaveLength(2);
  expect(`${execFileSync("find", [`${box.home}/.local`, "-user", "0"])}`).toBe("");
});

describe("a live database", () => {
  async function live() {
    const box = watched();
    const server = spawn("sqlite3", ["app.db"], { cwd: box.project });
    onTestFinished(() => void server.kill());
    async function send(statements: string) {
      server.stdin.write(`${statements}\nselect 'done';\n`);
      for (let seen = ""; !seen.includes("done"); ) seen += await once(server.stdout, "data");
    }
    const rows =
      "with recursive n(i) as (select 1 union all select i + 1 from n where i < 99) insert into t select i from n;";
    await send(
      `pragma journal_mode = wal; create table t(i); insert into t values (0); pragma wal_checkpoint(truncate); ${rows}`,
    );
    const count = () => `${execFileSync("sqlite3", ["app.db", "select count(*) from t"], { cwd: box.project })}`.trim();
    return { box, server, send, count };
  }

  test.each(["rm app.db", "tidy"])("that %s takes comes back whole, over a newer journal", async (line) => {
    const { box, server, send, count } = await live();
    await box.run(line, () => box.remove("app.db"));
    await send("delete from t;");
    expect(await box.undo()).toContain(`is still open in process ${server.pid}`);
    server.stdin.end();
    await once(server, "exit");
    expect(count()).toBe("100");
  });

  test("is not overridden by a journal that came after its copy", async () => {
    const { box, server, send, count } = await live();
    await send("pragma wal_checkpoint(truncate); pragma journal_mode = delete;");
    await box.run("tidy", () => send("pragma journal_mode = wal; delete from t;"));
    server.kill("SIGKILL");
    await once(server, "exit");
    await box.undo();
    expect(count()).toBe("100");
  });
});

test("a store of format 1 opens whole", async () => {
  const box = watched();
  const hash = "8bfb9999716482ec36b387630fe0328883d90c1e77cccd069cefc011f53e51e6";
  const attributes = { uid: process.getuid?.(), gid: process.getgid?.(), mtimeMs: 1e12 };
  const entries = [
    { kind: "folder", path: `${box.project}/old`, mode: 0o750, ...attributes },
    { kind: "file", path: `${box.project}/old/a.md`, mode: 0o640, ...attributes, size: 5, hash },
    { kind: "link", path: `${box.project}/old/b`, mode: 0o777, ...attributes, target: "a.md" },
    { kind: "file", path: `${box.project}/plan.md`, mode: 0o644, ...attributes, size: 5, hash },
  ];
  const record = {
    version: 1,
    id: "3f9a1c07",
    time: Date.now(),
    command: "rm -r old",
    cwd: box.project,
    vaults: [box.store],
  };
  box.write(`${box.store}/records/3f9a1c07.json`, JSON.stringify(record));
  box.write(`${box.store}/parts/3f9a1c07/listing.json`, JSON.stringify(entries));
  box.write(`${box.store}/parts/3f9a1c07/${hash}`, "words");
  expect(await box.undo()).toMatch(/^Restored 3 files from before "rm -r old"/);
  expect([box.read("old/b"), box.read("plan.md")]).toEqual(["words", "words"]);
});
