import * as fs from "node:fs";
import { describe, expect, test } from "vitest";
import { onDisk } from "../../../src/base/os/file-names.ts";
import type { Entry } from "../../../src/guard/copies/store/entry.ts";
import { entriesOf, recordOf, rewriteRecord } from "../../../src/guard/copies/store/records.ts";
import { runCli } from "../../support/run.ts";
import { snapshot, withStore } from "./support.ts";

const remove = (path: string) => fs.rmSync(path, { recursive: true });

async function overwritten(content = "new") {
  const box = withStore();
  await box.keep([box.write("a", "old")], { command: "cp b a" });
  box.write("a", content);
  return box;
}

describe("undo", () => {
  test("gives back contents, modes, times, links, empty folders and odd names", async () => {
    const box = withStore();
    const folder = `${box.project}/d`;
    fs.utimesSync(box.write("d/run", "#!", 0o750), 1e9, 1e9 + 0.25);
    fs.utimesSync(box.write("d/closed/-\n ancient", ""), new Date(0), new Date(-5000));
    box.write(`d/${"n".repeat(255)}`, Buffer.alloc(2 ** 20 + 1, "ab"));
    fs.writeFileSync(onDisk(`${folder}/caf\uDCE9`), "latin");
    fs.symlinkSync(onDisk("../gone\uDCFF"), `${folder}/link`);
    fs.mkdirSync(`${folder}/empty`, 0o710);
    fs.utimesSync(folder, 1e9, 1e9);
    const before = snapshot(box.project);
    await box.keep(["d"]);
    remove(folder);
    expect(box.undoNewest()).toMatchObject({ failures: [], replaced: undefined });
    expect(snapshot(box.project)).toEqual(before);
    expect([fs.statSync(folder).mtimeMs, fs.statSync(`${folder}/run`).mtimeMs]).toEqual([1e12, 1e12 + 250]);
  });

  test("keeps what it replaces, so that a second one goes back", async () => {
    const box = await overwritten();
    const contents = [1, 2, 3].map(() => box.undoNewest() && box.read("a"));
    expect(contents).toEqual(["old", "new", "old"]);
  });

  test("leaves alone what was added since", async () => {
    const box = withStore();
    box.write("d/old", "1");
    await box.keep(["d"]);
    remove(`${box.project}/d`);
    box.write("d/new", "2");
    box.undoNewest();
    expect(fs.readdirSync(`${box.project}/d`)).toEqual(["new", "old"]);
  });

  test("swaps a file and a folder of one name", async () => {
    const box = await overwritten();
    remove(`${box.project}/a`);
    box.write("a/inner", "new");
    box.undoNewest();
    expect(box.read("a")).toBe("old");
    box.undoNewest();
    expect(box.read("a/inner")).toBe("new");
  });

  test("renames what is in the way and cannot be copied", async () => {
    const key = `-----BEGIN PRIVATE KEY-----\n${"hunter2".repeat(10)}\n`;
    const box = await overwritten(key);
    box.write("a.before-undo", "taken");
    expect(box.undoNewest().movedAside).toEqual([`${box.project}/a.before-undo-2`]);
    expect([box.read("a"), box.read("a.before-undo-2")]).toEqual(["old", key]);
    expect(box.stored()).not.toContain("hunter2");
  });

  test("loses nothing with copies turned off", async () => {
    const box = await overwritten();
    box.undoNewest(false);
    expect([box.read("a"), box.read("a.before-undo")]).toEqual(["old", "new"]);
  });

  test.each([
    ["the file", "d/e/a", "../../other/e/a", 0],
    ["a folder in the copy", "d/e", "../other/e", 0],
    ["a folder above the copy", "d", "other", 2],
  ])("does not write through a link in place of %s", async (_, path, target, failures) => {
    const box = withStore();
    box.write("d/e/a", "old");
    box.write("other/e/a", "theirs");
    await box.keep(["d/e"]);
    remove(`${box.project}/${path}`);
    fs.symlinkSync(target, `${box.project}/${path}`);
    const others = snapshot(`${box.project}/other`);
    expect(box.undoNewest().failures).toHaveLength(failures);
    expect(snapshot(`${box.project}/other`)).toEqual(others);
    expect(box.read("d/e/a")).toBe(failures ? "theirs" : "old");
  });

  test("puts no damaged content in place", async () => {
    const box = await overwritten();
    const [hash] = fs.readdirSync(`${box.store}/contents`);
    box.write(`${box.store}/contents/${hash}`, "olx");
    expect(box.undoNewest().failures).toMatchObject([{ cause: "its copy is damaged" }]);
    expect(snapshot(box.project)).toEqual({ a: expect.stringMatching(/ new$/) });
    expect(box.copies()).toHaveLength(1);
  });
});

describe("secondlook undo", () => {
  test("lists, restores and purges", async () => {
    const box = await overwritten();
    const [{ id }] = box.copies();
    const run = async (...args: string[]) => (await runCli(box, ["undo", ...args], { all: true })).all as string;
    expect(await run("--list")).toMatch(new RegExp(`^ID +Age +Files +Size +Line\n${id} +just now +1 +3 B +cp b a`));
    expect(JSON.parse(await run("--list", "--json"))).toMatchObject([
      { id, command: "cp b a", files: [`${box.project}/a`], size: 3 },
    ]);
    expect(await run()).toMatch(/^Restored 1 file from before "cp b a" \(just now\):\n {2}a\n/);
    expect(await run(id.slice(0, 6))).toMatch(/^Nothing to restore/);
    expect(await run("../x")).toContain('no copy has the ID or the path "../x"');
    expect(await run("--purge")).toBe("Deleted 2 copies.");
    expect(box.stored()).toBe("");
    expect(await run()).toContain("nothing to undo");
  });

  test("finishes one that was killed, instead of going back", async () => {
    const box = withStore();
    await box.keep([box.write("a", "old"), box.write("b", "old")]);
    const [{ id }] = box.copies();
    for (const name of ["a", "b"]) box.write(name, "new");
    const { replaced } = box.undoNewest();
    // As a kill between the two files leaves things.
    expect(box.copies()[0].id).toBe(replaced);
    rewriteRecord(box.store, { ...recordOf(box.copies()[0]), unfinishedUndo: id });
    const { mtimeMs } = entriesOf(box.copies()[0]).find(({ path }) => path.endsWith("/b")) as Entry;
    fs.utimesSync(box.write("b", "new"), new Date(), mtimeMs / 1000);
    box.write(".secondlook-99999999.draft", "ol");
    await runCli(box, ["undo"]);
    expect(Object.entries(snapshot(box.project)).map(([name, text]) => name + text.slice(-3))).toEqual([
      "aold",
      "bold",
    ]);
    await runCli(box, ["undo"]);
    expect([box.read("a"), box.read("b")]).toEqual(["new", "new"]);
  });
});
