import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { later, WORK, watched } from "./support.ts";

type Box = ReturnType<typeof watched>;

describe("after a line that cannot be seen through", () => {
  test("what went is told, and undo gives it back", async () => {
    const box = watched();
    const note = await box.run("tidy", () => box.remove("plan.md", "data"));
    const [{ id }] = box.copies();
    expect(note).toBe(`2 unsaved files went while that ran: data/survey.csv, plan.md. secondlook undo ${id}`);
    expect(await box.undo()).toMatch(/^Restored 2 files from before "tidy"/);
    expect(box.read("data/survey.csv")).toBe(WORK.files?.["data/survey.csv"]);
  });

  test.each<[string, (box: Box) => unknown]>([
    ["emptied", (box) => box.write("plan.md", "")],
    ["mostly replaced", (box) => box.write("plan.md", "# Generated\n\nWelcome to your new project.\n")],
    ["replaced by another file", (box) => renameSync(`${box.project}/app.py`, `${box.project}/plan.md`)],
    ["set back to what git has", (box) => box.git("checkout", "app.py")],
  ])("a file that is %s is told", async (_, work) => {
    const box = watched();
    expect(await box.run("tidy", () => work(box))).toMatch(/^1 unsaved file went while that ran: /);
    await box.undo();
    expect([box.read("plan.md"), box.read("app.py")]).toEqual([WORK.files?.["plan.md"], WORK.files?.["app.py"]]);
  });

  test.each<[string, (box: Box) => unknown]>([
    ["an edit", (box) => box.write("plan.md", "An afternoon of careful planning.\n")],
    ["formatting", (box) => box.write("app.py", "def total( xs ):  # rounded\n\treturn round( sum( xs ),2 )\n")],
    ["a rename", (box) => renameSync(`${box.project}/plan.md`, `${box.project}/data/old.md`)],
    ["compressing", (box) => execFileSync("gzip", ["plan.md"], { cwd: box.project })],
    ["a move by copy", (box) => [cpSync(`${box.project}/plan.md`, `${box.project}/b.md`), box.remove("plan.md")]],
  ])("%s is not told, and can be undone", async (_, work) => {
    const box = watched();
    expect(await box.run("tidy", () => work(box))).toBeUndefined();
    await box.undo();
    expect([box.read("plan.md"), box.read("app.py")]).toEqual([WORK.files?.["plan.md"], WORK.files?.["app.py"]]);
  });

  test.each<[string, (box: Box) => unknown]>([
    ["nothing", () => {}],
    ["a stash", (box) => box.git("stash", "--include-untracked")],
    [
      "a commit on another branch",
      (box) => [box.git("switch", "-c", "b"), box.commit("All"), box.git("switch", "main")],
    ],
  ])("%s leaves no note and no copy", async (_, work) => {
    const box = watched();
    expect(await box.run("tidy", () => work(box))).toBeUndefined();
    expect(box.copies()).toEqual([]);
  });

  test("a secret that went is named, and was never kept", async () => {
    const box = watched();
    box.write(".env", "API_TOKEN=hunter2hunter2\n");
    const note = await box.run("tidy", () => box.remove(".env"));
    expect(note).toBe("1 unsaved file went while that ran: .env.\nNot kept: .env (secrets are never copied).");
    expect(box.stored()).not.toContain("hunter2");
  });

  test("the loss of the repository itself is told", async () => {
    const box = watched();
    expect(await box.run("tidy", () => box.remove(".git"))).toContain("Not kept: .git");
  });

  test("so is that of a project whose mirror lay inside it", async () => {
    const box = watched();
    const cwd = mkdtempSync("/dev/shm/secondlook-");
    onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
    cpSync(box.project, cwd, { recursive: true });
    expect(await box.run({ command: "tidy", cwd }, () => box.remove(cwd))).toContain(`${cwd}/.git went`);
  });

  test("what the line itself names for deleting is no news", async () => {
    const box = watched();
    expect(await box.run("rm plan.md && tidy", () => box.remove("plan.md"))).toBeUndefined();
  });

  test("a command's own output is kept, but told only when another command takes it", async () => {
    const box = watched();
    await box.run("python3 report.py", () => box.write("report.csv", "first,results\n"));
    expect(await box.run("python3 report.py", () => box.write("report.csv", "other,numbers\n"))).toBeUndefined();
    expect(box.stored()).toContain("first,results");
    expect(await box.run("python3 tidy.py", () => box.remove("report.csv"))).toContain("report.csv");
  });

  test("a recipe that cleans up is told of only for what a person made", async () => {
    const Makefile = "all:\n\tbuild-it\nclean:\n\trm -f tool settings.mk plan.md~ $(ALSO)\n\ttidy\n";
    const box = watched({ ...WORK, committed: { ...WORK.committed, Makefile } });
    box.write("plan.md~", "A morning of planning.\n");
    await sleep(20);
    await box.run("make", () => ["tool", "settings.mk"].map((name) => box.write(name, `made: ${name}`)));
    expect(await box.run("make clean", () => box.remove("tool", "settings.mk", "plan.md~"))).toBeUndefined();
    expect(await box.run("make clean ALSO=plan.md", () => box.remove("plan.md"))).toContain("plan.md");
  });

  test("deleting what a build was seen to make keeps a copy in silence", async () => {
    const box = watched();
    const noteOn = async (line: string) => {
      const { message, end } = await box.start(line);
      await end("cancelled");
      return message;
    };
    box.write("mine.tgz", "packed by hand");
    await sleep(20);
    await box.run("pack-it", () => ["app.tgz", "build/costs.txt", "results.csv"].map((name) => box.write(name, name)));
    expect(await noteOn("rm -r app*.tgz build")).toBeUndefined();
    expect(await noteOn("rm *.tgz")).toMatch(/^Kept a copy of 2 files/);
    expect(await noteOn("rm *.csv")).toMatch(/^Kept a copy of 1 file/);
    await box.run("rm -r build", () => box.remove("build"));
    expect(await box.undo()).toContain("build/costs.txt");
  });

  test("a file that a command has only edited is still its owner's", async () => {
    const box = watched();
    await box.run("npm run format", () => box.write("plan.md", "An afternoon  of planning.\n"));
    expect(await box.run("npm test", () => box.remove("plan.md"))).toContain("plan.md");
  });

  test("a build's files are not kept or told, but a document among them is", async () => {
    const box = watched();
    for (const name of ["dist/app.js", "dist/thesis.odt", "node_modules/a/readme.md"])
      box.write(name, `text of ${name}`);
    expect(await box.run("tidy", () => box.remove("dist", "node_modules"))).toMatch(
      /^1 unsaved file .*: dist\/thesis.odt\./,
    );
    expect(box.stored()).not.toMatch(/text of (dist\/app|node_modules)/);
  });
});

describe("where no event follows a line", () => {
  test("the seat's next line tells, once", async () => {
    const box = watched();
    await box.start("tidy");
    box.remove("plan.md");
    const { message, noteOnEarlier } = await box.start("ls");
    expect(message).toMatch(/^1 unsaved file went while that ran: plan.md. secondlook undo \w{8}\n.*: tidy$/);
    expect(noteOnEarlier).toBe(message);
    expect((await box.start("ls")).message).toBeUndefined();
  });

  test("undo looks first", async () => {
    const box = watched();
    await box.start("tidy", { seat: undefined });
    box.remove("plan.md");
    expect(await box.undo()).toContain("plan.md");
  });

  test("a call that waits while the next is judged stays open", async () => {
    const box = watched();
    const { end } = await box.start("tidy");
    await box.run("ls");
    box.remove("plan.md");
    expect(await end()).toContain("plan.md");
  });

  test("the terminal and the shell keep one copy, and announce it once", async () => {
    const box = watched();
    const first = await box.start(
      { command: "rm -r data", cwd: box.project, runs: "here" },
      { audience: "terminal", seat: { id: "window" } },
    );
    const second = await box.start("rm -r data", { audience: "shell", seat: { id: "zsh", shell: process.pid } });
    expect(second.message).toBeUndefined();
    box.remove("data");
    await second.end();
    expect(box.copies()).toHaveLength(1);
    expect(first.message).toContain(box.copies()[0].id);
  });
});

describe("a line that runs on", () => {
  async function job(box: Box) {
    const child = spawn("sleep", ["60"], { cwd: box.project });
    onTestFinished(() => void child.kill());
    await once(child, "spawn");
    return child;
  }

  test("in the background keeps its checkpoint until its job has ended", async () => {
    const box = watched();
    const { end } = await box.start("tidy &");
    const child = await job(box);
    await end();
    await box.run("make");
    box.remove("plan.md");
    child.kill();
    await once(child, "exit");
    expect((await box.start("ls")).message).toContain("plan.md");
    await box.undo();
    expect(box.read("plan.md")).toBe(WORK.files?.["plan.md"]);
  });

  test("is not blamed for what a later line takes", async () => {
    const box = watched();
    await box.run("serve &", () => job(box));
    await box.run("rm plan.md", () => box.remove("plan.md"));
    expect(await box.run("tidy", () => box.remove("data"))).not.toContain("serve");
    box.write("app.py", `${box.read("app.py")}# more\n`);
    expect((await box.start("ls")).message).toBeUndefined();
    expect(await box.undo()).toContain('before "tidy"');
  });

  test("for hours is not blamed for what its owner does meanwhile, though that is kept", async () => {
    const box = watched();
    later(-120);
    const { end } = await box.start("serve");
    box.remove("plan.md");
    box.write("app.py", "rewritten\n");
    later(240);
    expect(await end()).toBeUndefined();
    expect(await box.undo()).toContain("nothing to undo in this project");
    await box.undo("plan.md");
    expect([box.read("plan.md"), box.read("app.py")]).toEqual([WORK.files?.["plan.md"], "rewritten\n"]);
  });

  test("beside another agent's has a copy of what went, whichever ends first", async () => {
    const box = watched();
    const [one, two] = [await box.start("tidy"), await box.start("make", { seat: { id: "two", call: "1" } })];
    box.remove("plan.md");
    await two.end();
    await box.run("make", () => sleep(1), { seat: { id: "two", call: "2" } });
    const id = /undo (\w+)/.exec((await one.end()) ?? "")?.[1] as string;
    await box.undo(id);
    expect(box.read("plan.md")).toBe(WORK.files?.["plan.md"]);
  });
});

describe("what is meant to be gone", () => {
  async function kept() {
    const box = watched();
    box.write("diary", "private words");
    await box.run("echo more > diary", () => box.write("diary", "private words, and more"));
    await box.run("make");
    return box;
  }

  test("keeps its copies while the line may yet be cancelled", async () => {
    const box = await kept();
    await box.start("shred -u diary");
    await (await box.start("shred -u diary")).end("cancelled");
    await box.start("ls");
    expect(box.copies()).toHaveLength(1);
  });

  test.each(["diary", "renamed"])("leaves every copy and checkpoint once %s is shredded", async (name) => {
    const box = await kept();
    if (name !== "diary") cpSync(`${box.project}/diary`, `${box.project}/${name}`);
    await box.run(`shred -u ${name}`, () => box.remove(name));
    expect(box.stored()).not.toContain(name === "diary" ? "private words" : "and more");
  });

  test.each([
    ["diary.gpg", "sealed", false],
    ["diary.asc", "-----BEGIN PGP MESSAGE-----", false],
    ["diary.asc", "-----BEGIN PGP SIGNATURE-----", true],
  ])("once a script has left only %s with %s, is kept: %s", async (name, content, isKept) => {
    const box = await kept();
    await box.run("seal", () => [box.write(name, content), box.remove("diary")]);
    expect(box.stored().includes("private words")).toBe(isKept);
  });

  test("leaves them though the file itself had gone before", async () => {
    const box = await kept();
    box.remove("diary");
    await box.run("shred -u diary");
    expect(box.stored()).not.toContain("private words");
  });

  test("is left out of the line's own checkpoint", async () => {
    const box = watched();
    await box.start("make && shred -u plan.md");
    expect(box.stored()).toContain("typed in by hand");
    expect(box.stored()).not.toContain("afternoon of planning");
  });
});

test("a file is copied though its name has no room for the ending of a journal", async () => {
  const [box, name] = [watched(), `${"文".repeat(83)}.md`];
  box.write(name, "a long title");
  expect(await box.start(`rm ${name}`)).toMatchObject({ verdict: "allow" });
  expect(box.stored()).toContain("a long title");
});
