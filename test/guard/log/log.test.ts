import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { findPlaces } from "../../../src/base/os/places.ts";
import { readAudit } from "../../../src/guard/log/read.ts";
import { LARGEST_ARCHIVE, LARGEST_FILE, writeAudit } from "../../../src/guard/log/write.ts";
import { sandbox } from "../../support/sandbox.ts";

function setUp() {
  const box = sandbox();
  const folder = `${box.home}/.local/state/secondlook`;
  const log = (command: string, places = box.places) =>
    writeAudit(
      { places, env: box.env },
      { host: "zsh", cwd: "/x", verdict: "ask", rules: ["a.b"], reason: "Why.", command },
    );
  return { ...box, folder, file: `${folder}/audit.jsonl`, log };
}

test("a record is private and redacted", () => {
  const { log, file, folder } = setUp();
  log("curl https://bob:hunter2@example.com/x");
  expect([statSync(file).mode & 0o777, statSync(folder).mode & 0o777]).toEqual([0o600, 0o700]);
  expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject({
    version: 1,
    command: "curl https://bob:[REDACTED]@example.com/x",
  });
});

test("a version 1 record opens whole, and one cut short costs only itself", () => {
  const { log, file, folder, write } = setUp();
  const first =
    '{"version":1,"time":"2026-01-02T03:04:05.678Z","host":"zsh","cwd":"/x","verdict":"block","waived":"pass","rules":["a.b"],"reason":"Why.","command":null}';
  write(file, `${first}\n{"version":1,"ti`);
  log("next");
  expect(readAudit(folder)).toEqual({
    records: [JSON.parse(first), expect.objectContaining({ command: "next" })],
    skipped: 1,
  });
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test("the log is capped, and keeps the newest records", () => {
  const { log, folder } = setUp();
  for (let count = 0; count < 3500; count++) log(`${count} ${" ".repeat(2200)}`);
  const size = readdirSync(folder).reduce((sum, name) => sum + statSync(`${folder}/${name}`).size, 0);
  expect(size).toBeLessThanOrEqual(LARGEST_ARCHIVE + LARGEST_FILE);
  const numbers = readAudit(folder).records.map(({ command }) => Number.parseInt(command ?? "", 10));
  expect(numbers.length).toBeGreaterThan(1400);
  expect(numbers).toEqual(numbers.map((_, index) => 3500 - numbers.length + index));
});

test("a link in the log's place is not followed", () => {
  const { log, file, folder, write } = setUp();
  const other = write("other", "kept");
  mkdirSync(folder, { recursive: true });
  symlinkSync(other, file);
  log("x");
  expect(readFileSync(other, "utf8")).toBe("kept");
});

test("a log that cannot be written is no error", () => {
  const { log, file, folder, write } = setUp();
  mkdirSync(folder, { recursive: true });
  execFileSync("mkfifo", [file]);
  expect(() => log("x")).not.toThrow();
  expect(() => log("x", findPlaces({}))).not.toThrow();
  expect(() => log("x", findPlaces({ XDG_STATE_HOME: write("a-file", "") }))).not.toThrow();
});
