import { mkdirSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { listFolder, readText } from "../../../src/base/os/files.ts";
import { writeAtomically } from "../../../src/base/os/write-atomically.ts";
import { sandbox } from "../../support/sandbox.ts";

test("readText drops a byte order mark, and tells absent from unreadable", () => {
  const box = sandbox();
  const file = box.write("notes", "\ufeffé");
  expect([file, `${file}.old`, `${file}/below`].map(readText)).toEqual(["é", undefined, undefined]);
  expect(() => readText(box.project)).toThrow("is not a regular file");
});

test("writeAtomically makes folders, and leaves no draft even when it fails", () => {
  const folder = `${sandbox().project}/new`;
  writeAtomically(`${folder}/file`, "text", 0o600);
  expect(statSync(`${folder}/file`).mode & 0o777).toBe(0o600);
  mkdirSync(`${folder}/taken`);
  expect(() => writeAtomically(`${folder}/taken`, "text")).toThrow();
  expect(listFolder(folder)).toEqual(["file", "taken"]);
});
