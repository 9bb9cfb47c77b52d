import * as fs from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { crowdedOut } from "../../../../src/guard/copies/dropping/crowding.ts";
import { describeStore } from "../../../../src/guard/copies/status.ts";
import type { Copy } from "../../../../src/guard/copies/store/records.ts";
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
    expect(describeStore(box.places, { undo: true })[0]).toMatch(/^Undo is on: 1 copy \(11 B\) in /);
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
  ])("removes a copy that %s", async (_, spoil) => {
    const box = withStore();
    await box.keep([box.write("a", "words")]);
    spoil(`${box.store}/records/${box.copies()[0].id}.json`);
    expect(box.copies().filter(({ isDamaged }) => !isDamaged)).toEqual([]);
    later(73);
    await box.judge("ls");
    expect(box.stored()).not.toContain("words");
  });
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

  test("drops what checkpoints kept of edits before any real loss", () => {
    const edits = ["3", "2", "1"].map((id) => {
      const copy = copyOf(id, `/${id}`, 30);
      Object.assign(copy.parts[0].entries[0], { fate: "changed" });
      return { ...copy, isUnforeseen: true };
    });
    expect(surplusOf(...edits, copyOf("yesterday", "/thesis", 30))).toEqual(["1"]);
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
