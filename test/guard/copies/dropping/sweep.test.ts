import * as fs from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { crowdedOut } from "../../../../src/guard/copies/dropping/crowding.ts";
import { describeStore } from "../../../../src/guard/copies/status.ts";
import { type Copy, entriesOf } from "../../../../src/guard/copies/store/records.ts";
import { withStore } from "../support.ts";

const HOUR = 3600_000;
const MEGABYTE = 2 ** 20;
const later = (hours: number) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + hours * HOUR });
afterEach(() => void vi.useRealTimers());

describe("a later line, of any kind,", () => {
  test("removes a copy after three days", async () => {
    const box = withStore();
    await box.keep([box.write("a", "first words")]);
    later(71);
    await box.judge("ls");
    expect(describeStore(box.places, { undo: true })).toMatch(/^Undo is on: 1 copy \(11 B\) in /);
    later(2);
    await box.judge("ls", { preview: true });
    expect(box.copies()).toEqual([]);
    expect(box.stored()).toContain("first words");
    await box.judge("ls");
    expect(box.stored()).not.toMatch(/first words|project/);
  });

  test("keeps the content that a younger copy shares", async () => {
    const box = withStore();
    await box.keep([box.write("a", "words")]);
    const old = new Date(Date.now() - 80 * HOUR);
    for (const name of [`records/${box.copies()[0].id}.json`, "next-sweep"])
      fs.utimesSync(`${box.store}/${name}`, old, old);
    await box.keep([box.write("b", "words")]);
    await box.judge("ls");
    expect(fs.readdirSync(`${box.store}/parts`)).toHaveLength(1);
    fs.rmSync(`${box.project}/b`);
    box.undoNewest();
    expect(box.read("b")).toBe("words");
  });

  test.each([
    ["was cut short", (record: string) => fs.renameSync(record, record.replace(/json$/, "draft"))],
    ["has a damaged record", (record: string) => fs.writeFileSync(record, "")],
    ["is of a later format", (record: string) => fs.writeFileSync(record, '{"version":2}')],
  ])("removes a copy that %s, which is never offered", async (_, spoil) => {
    const box = withStore();
    await box.keep([box.write("a", "words")]);
    spoil(`${box.store}/records/${box.copies()[0].id}.json`);
    expect(box.copies()).toEqual([]);
    later(73);
    await box.judge("ls");
    expect(box.stored()).not.toContain("words");
  });
});

test("shredding drops a file from earlier copies, even with undo off", async () => {
  const box = withStore();
  await box.keep([box.write("d/diary", "private 1")]);
  box.write("d/diary", "private 2");
  box.write("d/list", "milk");
  await box.keep(["d"]);
  await box.keep(["d/diary"], { change: "shredded", caller: { preview: true } });
  expect(box.copies()).toHaveLength(2);
  expect(await box.keep(["d/diary"], { change: "shredded", undo: false })).toEqual({ verdict: "allow" });
  expect(box.copies().map((copy) => entriesOf(copy).length)).toEqual([2]);
  expect(box.stored()).not.toMatch(/private|diary/);
});

describe("a full store", () => {
  const copyOf = (id: string, path: string, megabytes: number, hash = id) =>
    ({
      id,
      parts: [{ vault: "/v", entries: [{ kind: "file", path, hash, size: megabytes * MEGABYTE }] }],
    }) as unknown as Copy;
  const surplusOf = (...copies: Copy[]) => crowdedOut(copies, 100 * MEGABYTE).surplus.map(({ id }) => id);

  test("drops the oldest", () =>
    expect(surplusOf(copyOf("c", "/c", 40), copyOf("b", "/b", 40), copyOf("a", "/a", 40))).toEqual(["a"]));

  test("counts shared content once", () =>
    expect(surplusOf(...["c", "b", "a"].map((id) => copyOf(id, `/${id}`, 90, "same")))).toEqual([]));

  test("drops a file's in-between versions before yesterday's work", () => {
    const versions = ["5", "4", "3", "2", "1"].map((id) => copyOf(id, "/busy", 24));
    expect(surplusOf(...versions, copyOf("yesterday", "/thesis", 24))).toEqual(["3", "2"]);
  });

  test("is measured when the tally says so, and the tally put right", async () => {
    const box = withStore();
    await box.keep([box.write("a", "1")]);
    fs.truncateSync(`${box.store}/tally`, 2 ** 18);
    await box.keep([box.write("b", "2")]);
    expect(box.copies()).toHaveLength(2);
    expect(fs.statSync(`${box.store}/tally`).size).toBeLessThan(100);
  });
});

test.each([
  ["has been renamed", "renamed"],
  ["has gone already", "diary"],
])("shredding drops the copy of a file that %s", async (_, name) => {
  const box = withStore();
  await box.keep([box.write("diary", "private")]);
  fs.renameSync(`${box.project}/diary`, `${box.project}/renamed`);
  await box.judge(`shred -u ${name}`);
  expect(box.stored()).not.toContain("private");
});
