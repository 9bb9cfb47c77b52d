import * as fs from "node:fs";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { listFolder } from "../../../src/base/os/files.ts";
import { gapsAround } from "../../../src/guard/checkpoints/coverage.ts";
import { boundedHasher } from "../../../src/guard/copies/store/contents.ts";
import { runHandler } from "../../support/run.ts";
import { later, WORK, watched } from "../afterwards/support.ts";
import { snapshot } from "../copies/support.ts";

vi.mock("node:fs", async (original) => {
  const real = await original<typeof fs>();
  return { ...real, statfsSync: vi.fn(real.statfsSync), writeFileSync: vi.fn(real.writeFileSync) };
});
const real = await vi.importActual<typeof fs>("node:fs");
const PERSON = { audience: "shell", seat: undefined } as const;

describe("a checkpoint", () => {
  test.each([
    ["ls -la && git status", false],
    ["vim plan.md", false],
    ["make test", true],
    ["gcc -S a.c", true],
    ["git merge topic", true],
    ["git grep -l old | xargs sed -i s/old/new/", true],
  ])("before %s: %s", async (line, isTaken) => {
    const box = watched();
    expect((await box.start(line)).isWatched).toBe(isTaken);
    expect(box.stored().includes("typed in by hand")).toBe(isTaken);
  });

  test.each(["checkpoints = false", "undo = false"])("is not taken under %s", async (setting) => {
    const box = watched();
    box.write(`${box.home}/.config/secondlook/policy.toml`, `version = 1\n${setting}\n`);
    expect(await box.start("tidy")).toMatchObject({ verdict: "allow", isWatched: false });
    expect(box.stored()).toBe("");
  });

  test("is not taken for a preview, or for a line that runs elsewhere", async () => {
    const box = watched();
    await box.start("tidy", { preview: true });
    await box.start({ command: "tidy", cwd: box.project, runs: "elsewhere" });
    expect(box.stored()).toBe("");
  });

  test("is private, holds nothing that git has, and leaves the project as it was", async () => {
    const box = watched({ ...WORK, committed: { ...WORK.committed, "saved.md": "safely committed" } });
    const before = snapshot(box.project);
    await box.start("tidy");
    expect(snapshot(box.project)).toEqual(before);
    expect(box.stored()).not.toContain("safely committed");
    expect(Object.values(snapshot(box.store)).filter((each) => !/^(600 |folder 700)/.test(each))).toEqual([]);
  });

  test("runs no filter of the project's", async () => {
    const box = watched();
    box.git("config", "filter.spy.clean", `touch ${box.base}/ran; cat`);
    box.write(".gitattributes", "* filter=spy\n");
    box.write("app.py", WORK.committed?.["app.py"].replace("sum", "max") as string);
    await box.run("tidy", () => box.remove("plan.md"));
    expect(box.copies()).toHaveLength(1);
    expect(fs.existsSync(`${box.base}/ran`)).toBe(false);
  });

  test("lets a file go when git has it, when it has gone between lines, and after a day", async () => {
    const box = watched();
    await box.run("make");
    box.commit("All");
    await box.run("make");
    expect(box.stored()).not.toContain("afternoon of planning");
    box.write("more.md", "second thoughts");
    await box.run("make");
    box.remove("more.md");
    await box.run("make");
    expect(box.stored()).not.toContain("second thoughts");
    expect(box.stored()).toContain("typed in by hand");
    later(25 * 60);
    await box.start("ls");
    expect(box.stored()).not.toMatch(/typed in by hand|survey/);
  });

  test("sees an edit of the same size within one tick of the clock", async () => {
    const box = watched();
    for (const text of ["version 1", "version 2"]) {
      fs.utimesSync(box.write("plan.md", text), 1e9, 1e9);
      await (await box.start("make")).end();
    }
    await box.run("tidy", () => fs.utimesSync(box.write("plan.md", "version 3"), 1e9, 1e9));
    await box.undo();
    expect(box.read("plan.md")).toBe("version 2");
  });

  test("holds a whole version of a file that changes while it is copied", async () => {
    const box = watched();
    vi.mocked(fs.writeFileSync).mockImplementation((path, content, options) => {
      real.writeFileSync(path, content, options);
      if (`${content}`.includes("afternoon")) real.writeFileSync(`${box.project}/plan.md`, "A newer plan.\n");
    });
    onTestFinished(() => void vi.mocked(fs.writeFileSync).mockImplementation(real.writeFileSync));
    await box.run("tidy", () => box.remove("plan.md"));
    await box.undo();
    expect(box.read("plan.md")).toBe("A newer plan.\n");
  });

  test("on a full disk still tells what went", async () => {
    const box = watched();
    vi.mocked(fs.statfsSync).mockReturnValueOnce({ bsize: 4096, blocks: 1e6, bavail: 1000 } as never);
    expect(await box.run("tidy", () => box.remove("plan.md"))).toContain(
      "Not kept: plan.md (the disk is nearly full).",
    );
  });

  test("outlasts a disk that is full only afterwards", async () => {
    const box = watched();
    const note = await box.run("tidy", () => {
      box.remove("plan.md");
      vi.mocked(fs.writeFileSync).mockImplementation(() => {
        throw Object.assign(new Error("full"), { code: "ENOSPC" });
      });
    });
    vi.mocked(fs.writeFileSync).mockImplementation(real.writeFileSync);
    expect(note).toContain("the disk is full");
    await box.undo();
    expect(box.read("plan.md")).toBe(WORK.files?.["plan.md"]);
  });

  test("keeps a person's few files before a crowd, and lists what is too large", async () => {
    const box = watched();
    const first = box.write("data/rows/0", "row");
    for (let name = 1; name < 3000; name++) fs.linkSync(first, `${box.project}/data/rows/${name}`);
    fs.truncateSync(box.write("huge.bin", "start"), 50 * 2 ** 30);
    expect(gapsAround(box.project, box).join()).toMatch(/past the limit.*data\/rows \(it has too many files to list/);
    const note = await box.run("tidy", () => box.remove("plan.md", "data/survey.csv", "huge.bin"));
    expect(note).toContain("Not kept: huge.bin");
    await box.undo();
    expect(box.read("data/survey.csv")).toContain("by hand");
    expect(box.read("plan.md")).toBe(WORK.files?.["plan.md"]);
  });

  test("keeps what git names after a crowd that is ignored file by file", async () => {
    const box = watched({ ...WORK, committed: { ".gitignore": "cells/*\ndata/\n", "cells/.keep": "" } });
    const first = box.write("cells/0", "row");
    for (let name = 1; name < 21_000; name++) fs.linkSync(first, `${box.project}/cells/${name}`);
    await box.start("tidy");
    expect(box.stored()).toContain("typed in by hand");
  });

  test("is not compared with every shard of a data set", () => {
    const box = watched();
    const shards = ["a", "b"].map((name) => box.write(name, name));
    for (const shard of shards) fs.truncateSync(shard, 60 * 2 ** 20);
    expect(shards.map(boundedHasher())).toEqual([expect.any(String), undefined]);
  });

  test("that is killed at any point leaves the next one whole", async () => {
    const box = watched();
    for (let at = 0; at < 300; at++) box.write(`notes/${at}.md`, `note ${at}`);
    const isAt = [
      () => fs.existsSync(box.store),
      () => listFolder(`${box.store}/mirrors`).some((name) => listFolder(`${box.store}/mirrors/${name}`).length > 20),
    ];
    for (const hasGotThere of isAt) {
      const killer = new AbortController();
      const handler = runHandler(box, "rules", { command: "tidy" }, [], {
        cancelSignal: killer.signal,
        killSignal: "SIGKILL",
      });
      await vi.waitUntil(hasGotThere, { interval: 1, timeout: 30_000 });
      killer.abort();
      await handler;
    }
    const before = snapshot(`${box.project}/notes`);
    await box.run("tidy", () => box.remove("notes"));
    await box.undo();
    expect(snapshot(`${box.project}/notes`)).toEqual(before);
  });
});

describe("a checkpoint covers", () => {
  async function givesBack(box: ReturnType<typeof watched>, line, path: string, cwd = box.project) {
    const file = box.write(path, "the only copy of this");
    await box.run({ command: line, cwd }, () => box.remove(file), PERSON);
    await box.undoIn(cwd);
    return box.read(file) !== undefined;
  }

  test("a submodule, and a repository inside the project", async () => {
    const box = watched();
    for (const folder of ["lib/sub", "inner"]) {
      box.git("init", folder);
      box.commit("Start", { "a.md": "saved" }, folder);
    }
    box.git("submodule", "add", "./lib/sub", "lib/sub");
    expect(await givesBack(box, "tidy", "lib/sub/a.md")).toBe(true);
    expect(await givesBack(box, "tidy", "inner/b.md")).toBe(true);
  });

  test("a linked worktree, by itself", async () => {
    const box = watched();
    box.git("worktree", "add", "../topic");
    expect(await givesBack(box, "tidy", `${box.home}/topic/b.md`, `${box.home}/topic`)).toBe(true);
    expect(box.stored()).not.toContain("typed in by hand");
  });

  test("a file that git is told to overlook", async () => {
    const box = watched();
    box.git("update-index", "--skip-worktree", "app.py");
    expect(await givesBack(box, "tidy", "app.py")).toBe(true);
  });

  test("a folder with a manifest, but not a plain one", async () => {
    const box = watched();
    box.write(`${box.home}/site/package.json`, "{}");
    expect(await givesBack(box, "tidy", `${box.home}/site/a.md`, `${box.home}/site`)).toBe(true);
    expect(await givesBack(box, "tidy", `${box.home}/plain/a.md`, `${box.home}/plain`)).toBe(false);
  });

  test("an agent's working folder", async () => {
    const box = watched();
    const file = box.write(`${box.home}/plain/a.md`, "words");
    expect(await box.run({ command: "tidy", cwd: `${box.home}/plain` }, () => box.remove(file))).toContain("a.md");
  });

  test.each([
    "tool ~/plain",
    "tool --out=../plain",
    "tool ~/plain/a.md",
    "tool ~/plain/*.md",
    "cd ~/plain && tool -o .",
  ])("what %s names", async (line) => {
    const box = watched();
    expect(await givesBack(box, line, `${box.home}/plain/a.md`)).toBe(true);
  });

  test("never the home folder, even if it is a repository", async () => {
    const box = watched();
    box.git("init", box.home);
    expect(await givesBack(box, "tool ~ .", `${box.home}/letter.md`, box.home)).toBe(false);
  });
});

// Publicly reported accidents, restated. The programs are stand-ins, and the test takes what they would.
test.each([
  [
    "cd ~/data && sct_download_data -d sample_set -o .",
    { home: { "data/study/scan01.nii": "scan\n" } },
    "../data/study",
  ],
  [
    "androguard decompile -o study sample.apk",
    { files: { "sample.apk": "x", "study/notes.md": "ten days\n" } },
    "study",
  ],
  ["python3 ~/tools/minimise.py Main.v small.v scratch.v", { files: { "small.v": "(* a night *)\n" } }, "small.v"],
])("undo gives back what %s took at the terminal", async (command, layout, taken) => {
  const box = watched(layout);
  const before = snapshot(box.home);
  const { reply } = await runHandler(box, "rules", { command, transcript: `dev@laptop:~/project$ ${command}` });
  expect(reply.verdict).toBe("allow");
  box.remove(taken);
  await box.undo();
  expect(snapshot(box.home)).toMatchObject(before);
});

test("undo gives back every unsaved byte, whatever a program does", async () => {
  const path = fc
    .tuple(fc.constantFrom("", "src/", "data/", "data/deep/"), fc.constantFrom("a.md", "b c.txt", "é\n.py", "-d", ".f"))
    .map((parts) => parts.join(""));
  const content = fc.uint8Array({ minLength: 1, maxLength: 60 });
  const tree = fc.uniqueArray(fc.record({ path, content, isTracked: fc.boolean() }), {
    minLength: 3,
    selector: (each) => each.path,
  });
  const step = fc.record({
    does: fc.constantFrom("delete", "delete folder", "empty", "rename", "rewrite"),
    path,
    to: path,
    content,
  });
  const roundTrip = fc.asyncProperty(
    tree,
    fc.array(step, { minLength: 3, maxLength: 15 }),
    fc.boolean(),
    async (files, program, hasEvent) => {
      const tracked = files.filter(({ isTracked }) => isTracked).map(({ path }) => [path, "as committed"]);
      const box = watched({ committed: { ".gitignore": "data/\n", ...Object.fromEntries(tracked) } });
      for (const file of files) box.write(file.path, file.content);
      const { end } = await box.start("program");
      for (const { does, path, to, content } of program) {
        const isThere = fs.existsSync(`${box.project}/${path}`);
        if (does === "rewrite" || does === "empty") box.write(path, does === "empty" ? "" : content);
        else if (isThere && does === "rename" && to !== path)
          fs.renameSync(`${box.project}/${path}`, box.write(to, ""));
        else if (isThere) box.remove(does === "delete" ? path : path.replace(/\/[^/]*$/, ""));
      }
      if (hasEvent) await end();
      await box.undo();
      for (const file of files)
        expect(new Uint8Array(fs.readFileSync(`${box.project}/${file.path}`))).toEqual(file.content);
    },
  );
  await fc.assert(roundTrip, { seed: 7, numRuns: 15 });
}, 120_000);
