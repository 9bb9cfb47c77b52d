import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { entriesOf } from "../../../src/guard/copies/store/records.ts";
import { snapshot, withStore } from "./support.ts";

vi.mock("node:fs", async (original) => {
  const real = await original<typeof fs>();
  return { ...real, writeFileSync: vi.fn(real.writeFileSync), statfsSync: vi.fn(real.statfsSync) };
});
const real = await vi.importActual<typeof fs>("node:fs");

/** Calls `then` with each content that is written into a copy. */
function whenCopying(then: (content: string) => void) {
  vi.mocked(fs.writeFileSync).mockImplementation((path, content, options) => {
    real.writeFileSync(path, content, options);
    if (/parts\/\w+\/\w{64}$/.test(`${path}`)) then(`${content}`);
  });
  onTestFinished(() => void vi.mocked(fs.writeFileSync).mockImplementation(real.writeFileSync));
}

describe("a copy", () => {
  test("is private, tagged, and leaves the original as it was", async () => {
    const box = withStore();
    const file = box.write("drafts/a.md", "words");
    const before = fs.statSync(file);
    const { verdict, note } = await box.keep(["drafts"]);
    expect(verdict).toBe("allow");
    expect(note).toMatch(/^Kept a copy of 1 file \(secondlook undo \w{8}\)\.$/);
    expect(fs.statSync(file)).toMatchObject({ nlink: 1, ctimeMs: before.ctimeMs });
    expect(fs.statSync(box.store).mode & 0o777).toBe(0o700);
    expect(Object.values(snapshot(box.store)).filter((each) => !/^(600 |folder 700)/.test(each))).toEqual([]);
    expect(box.read(`${box.store}/CACHEDIR.TAG`)).toMatch(/^Signature: 8a477f597d28d172789f06886806bc55/);
  });

  test("of an overwrite is silent, unless the line asks", async () => {
    const box = withStore();
    box.write("a", "1");
    expect((await box.keep(["a"], { change: "overwritten" })).note).toBeUndefined();
    expect(box.copies()).toHaveLength(1);
    expect((await box.keep(["a"], { change: "overwritten", verdict: "ask" })).note).toMatch(/^Kept a copy/);
  });

  test("is not made for a preview, a block, an absent path, or with undo off", async () => {
    const box = withStore();
    box.write("a", "1");
    expect((await box.keep(["a"], { caller: { preview: true } })).note).toBe("Would keep a copy of 1 file.");
    expect(await box.keep(["a"], { verdict: "block" })).toEqual({ verdict: "block" });
    expect(await box.keep(["absent", "a/below"])).toEqual({ verdict: "allow" });
    expect(await box.keep(["a"], { undo: false })).toEqual({
      verdict: "ask",
      note: "No copy was kept: the policy turns copies off.",
    });
    expect(fs.existsSync(box.store)).toBe(false);
  });

  test("leaves out exceptions, tagged caches and pipes", async () => {
    const box = withStore();
    for (const path of ["d/a", "d/node_modules/b", "d/cache/c", "d/fake/CACHEDIR.TAG"]) box.write(path, "1");
    box.write("d/cache/CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55\n");
    execFileSync("mkfifo", [`${box.project}/d/pipe`]);
    await box.keep(["d"], { except: ["d/node_modules"] });
    const paths = entriesOf(box.copies()[0])
      .filter(({ isAbove }) => !isAbove)
      .map(({ path }) => path.slice(box.project.length));
    expect(paths).toEqual(["/d", "/d/a", "/d/fake", "/d/fake/CACHEDIR.TAG"]);
  });

  test("never holds a secret, from a file or from the line", async () => {
    const box = withStore();
    box.write("d/notes.md", "words");
    box.write("d/app/.env", "TOKEN=hunter2");
    box.write("d/deploy", `-----BEGIN OPENSSH PRIVATE KEY-----\n${"hunter2".repeat(10)}\n`);
    const { verdict, note } = await box.keep(["d"], { command: "PGPASSWORD=hunter2 rm -r d" });
    expect(verdict).toBe("ask");
    expect(note).toMatch(/^Kept a copy of only 1 file .* secrets are never copied\.$/);
    expect(box.stored()).toContain("words");
    expect(box.stored()).not.toContain("hunter2");
  });

  test("shares content with earlier ones", async () => {
    const box = withStore();
    for (const name of ["a", "b", "c"]) await box.keep([box.write(name, "same")]);
    const [content, ...others] = fs.readdirSync(`${box.store}/contents`);
    expect(others).toEqual([]);
    expect(fs.statSync(`${box.store}/contents/${content}`).nlink).toBe(4);
  });

  test("does not share a content that is damaged", async () => {
    const box = withStore();
    await box.keep([box.write("a", "words")]);
    const [hash] = fs.readdirSync(`${box.store}/contents`);
    box.write(`${box.store}/contents/${hash}`, "wordz");
    await box.keep([box.write("b", "words")]);
    fs.rmSync(`${box.project}/b`);
    expect(box.undoNewest().failures).toEqual([]);
    expect(box.read("b")).toBe("words");
  });

  test("holds the newer content of a file that changes meanwhile", async () => {
    const box = withStore();
    box.write("a", "old");
    whenCopying((content) => content === "old" && box.write("a", "newer"));
    await box.keep(["a"]);
    fs.rmSync(`${box.project}/a`);
    box.undoNewest();
    expect(box.read("a")).toBe("newer");
  });
});

describe("there is no copy, and no trace of one", () => {
  async function expectNone(box: ReturnType<typeof withStore>, why: string, command?: string, path = "d") {
    expect(await box.keep([path], { command })).toEqual({ verdict: "ask", note: `No copy was kept: ${why}.` });
    expect(box.copies()).toEqual([]);
    expect(box.stored()).not.toContain("words");
  }

  test("over 100 MB", async () => {
    const box = withStore();
    fs.truncateSync(box.write("d/big", "words"), 101 * 2 ** 20);
    await expectNone(box, "it is over 100 MB");
  });

  test("over 2,000 files", async () => {
    const box = withStore();
    const file = box.write("d/0", "words");
    for (let name = 1; name <= 2000; name++) fs.linkSync(file, `${box.project}/d/${name}`);
    await expectNone(box, "it is over 2,000 files");
  });

  test("on a disk that is nearly full", async () => {
    const box = withStore();
    box.write("d/a", "words");
    vi.mocked(fs.statfsSync).mockReturnValueOnce({ bsize: 4096, blocks: 1e6, bavail: 1000 } as never);
    await expectNone(box, "the disk is nearly full");
  });

  test("on a disk that fills up halfway", async () => {
    const box = withStore();
    for (const name of ["d/a", "d/b"]) box.write(name, `words of ${name}`);
    whenCopying((content) => {
      if (content.endsWith("b")) throw Object.assign(new Error("full"), { code: "ENOSPC" });
    });
    await expectNone(box, "the disk is full");
  });

  test("of a file that keeps changing", async () => {
    const box = withStore();
    box.write("d/a", "words");
    whenCopying(() => fs.appendFileSync(`${box.project}/d/a`, "more"));
    await expectNone(box, "a file kept changing");
  });

  test("where the line deletes the store too", async () => {
    const box = withStore();
    box.write("d/a", "words");
    await expectNone(box, "the line deletes the place for copies too", "rm -r d ~/.local");
  });
});

describe.runIf(
  fs.statSync("/dev/shm", { throwIfNoEntry: false })?.dev !== fs.statSync("/tmp").dev && fs.existsSync("/dev/shm"),
)("on another filesystem", () => {
  function elsewhere() {
    const folder = fs.mkdtempSync("/dev/shm/secondlook-");
    onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
    const box = withStore();
    box.write(`${folder}/drafts/letter.md`, "words");
    return { box, folder };
  }

  test("names and contents stay in the repository's git folder", async () => {
    const { box, folder } = elsewhere();
    box.write(`${folder}/.git/HEAD`, "ref: refs/heads/main\n");
    await box.keep([`${folder}/drafts`, box.write("here", "1")]);
    expect(box.stored()).not.toMatch(/words|letter/);
    fs.rmSync(`${folder}/drafts`, { recursive: true });
    box.undoNewest();
    expect(box.read(`${folder}/drafts/letter.md`)).toBe("words");
  });

  test("there is none outside a repository, or if the repository goes too", async () => {
    const { box, folder } = elsewhere();
    expect((await box.keep([`${folder}/drafts`])).note).toContain("its filesystem has no place for copies");
    box.write(`${folder}/.git/HEAD`, "ref: refs/heads/main\n");
    expect((await box.keep([`${folder}/drafts`], { command: `rm -r ${folder}` })).verdict).toBe("ask");
    expect((await box.keep([`${folder}/drafts`], { command: `rm -r ${folder}/*` })).verdict).toBe("allow");
  });
});

test.each([
  ["cp example .env", /No copy was kept: secrets are never copied/],
  ["rm -r settings", /Kept a copy of only 1 file.*secrets are never copied/],
])("the question about %s says that secrets have no copy", async (line, note) => {
  const box = withStore();
  for (const path of [".env", "settings/id_rsa"]) box.write(path, `hunter2 in ${path}`);
  for (const path of ["example", "settings/notes.md"]) box.write(path, "plain");
  expect((await box.judge(line)).message).toMatch(note);
  expect(box.stored()).not.toContain("hunter2");
});

test("a copy's record leaves out a heredoc's body", async () => {
  const box = withStore();
  await box.keep([box.write("a", "old")], { command: "cat > a <<END\nnew words\nEND" });
  expect(box.copies()[0].command).toBe("cat > a <<END ...");
});
