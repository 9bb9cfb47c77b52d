// Real handlers, side by side and killed. The lines are only judged.
import { readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { listFolder } from "../../../src/base/os/files.ts";
import { filesAmong } from "../../../src/guard/copies/store/entry.ts";
import { entriesOf } from "../../../src/guard/copies/store/records.ts";
import { runHandler } from "../../support/run.ts";
import { snapshot, withStore } from "./support.ts";

test("handlers that copy at once each keep a whole copy, and share what is the same", async () => {
  const box = withStore();
  const folders = Array.from({ length: 12 }, (_, at) => `drafts-${at}`);
  for (const folder of folders) for (const name of ["same.md", `${folder}.md`]) box.write(`${folder}/${name}`, name);
  await Promise.all(folders.map((folder) => runHandler(box, "rules", { command: `rm -r ${folder}` })));
  expect(box.copies().map((copy) => filesAmong(entriesOf(copy)).length)).toEqual(folders.map(() => 2));
  expect(readdirSync(`${box.store}/contents`)).toHaveLength(folders.length + 1);
}, 60_000);

test("a handler that is killed leaves a whole copy or none, and the files as they were", async () => {
  const box = withStore();
  const count = 1000;
  for (let at = 0; at < count; at++) box.write(`drafts/${at}.md`, `draft ${at}`);
  const before = snapshot(box.project);
  const killer = new AbortController();
  const options = { cancelSignal: killer.signal, killSignal: "SIGKILL" } as const;
  const handler = runHandler(box, "rules", { command: "rm -r drafts" }, [], options);
  await vi.waitUntil(() => listFolder(`${box.store}/parts`).length > 0, { interval: 1, timeout: 30_000 });
  killer.abort();
  await handler;
  expect([[], [count]]).toContainEqual(box.copies().map((copy) => filesAmong(entriesOf(copy)).length));
  expect(snapshot(box.project)).toEqual(before);
}, 60_000);
