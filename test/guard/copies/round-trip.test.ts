// These lines really run. Each names only files in a throwaway repository.
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, utimesSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { quote } from "../../../src/syntax/shell/word.ts";
import { answerTo, HOSTS } from "../../support/hosts.ts";
import { runCli } from "../../support/run.ts";
import { situation } from "../../support/situations.ts";
import { snapshot, withStore } from "./support.ts";

const name = fc.constantFrom("a.md", "b c.txt", "-d", "é\n.md", "it's", "[e].txt", ".f");
const entry = fc.record({
  folder: fc.constantFrom("one", "one/inner", "two"),
  name,
  kind: fc.constantFrom("file", "file", "file", "link", "folder"),
  content: fc.uint8Array({ minLength: 1, maxLength: 40 }),
  mode: fc.constantFrom(0o644, 0o600, 0o755),
  age: fc.nat(10 ** 8),
});
const tree = fc.uniqueArray(entry, { minLength: 3, maxLength: 12, selector: (each) => `${each.folder}/${each.name}` });

/** `x` and `y` are two files that exist. */
const LINES: ((x: string, y: string) => string)[] = [
  () => "rm -rf one",
  () => "rm -rf one/* two",
  () => "find one -type f -delete",
  () => "cp -R one/. two",
  () => "git clean -fdq",
  () => "git reset -q --hard",
  () => "git checkout -q -- .",
  (x) => `rm ${x}`,
  (x) => `echo new > ${x}`,
  (x) => `: > ${x}`,
  (x) => `echo new | tee ${x}`,
  (x) => `sed -i.orig s/^/new/ ${x}`,
  (x, y) => `cp ${x} ${y}`,
  (x, y) => `mv ${x} ${y}`,
  (x, y) => `ln -sf ${x} ${y}`,
  (x, y) => `cat ${x} > ${y} && rm ${x}`,
];

test.each(LINES.map((line) => [line("x", "y"), line] as const))(
  "undo gives back all that %s took",
  async (_, line) => {
    const roundTrip = fc.asyncProperty(tree, async (entries) => {
      const box = withStore();
      const run = (script: string) =>
        execFileSync("sh", ["-c", script], { cwd: box.project, env: box.env, stdio: "pipe" });
      const [x, y] = ["one/x y.txt", "two/y.txt"];
      box.write(y, "committed");
      run("git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a");
      box.write(x, "untracked");
      box.write("one/y.txt", "a namesake");
      box.write(y, "edited");
      for (const { folder, name, kind, content, mode, age } of entries) {
        const path = `${box.project}/${folder}/${name}`;
        mkdirSync(kind === "folder" ? path : `${box.project}/${folder}`, { recursive: true });
        if (kind === "link") symlinkSync("elsewhere", path);
        if (kind === "file") utimesSync(box.write(path, content, mode), age, age);
      }
      const look = () => ({ ...snapshot(`${box.project}/one`, "one/"), ...snapshot(`${box.project}/two`, "two/") });
      const before = look();

      const command = line(quote(x), quote(y));
      await box.judge(command);
      run(`${command} || true`);
      expect(box.undoNewest().failures).toEqual([]);
      expect(look()).toMatchObject(before);
    });
    await fc.assert(roundTrip, { seed: 1, numRuns: 4 });
  },
  60_000,
);

test.each(HOSTS)("a deletion that comes through %s can be undone", async (host) => {
  const box = situation({ files: { "drafts/ideas.md": "mine" } });
  const before = snapshot(`${box.project}/drafts`);
  await answerTo(box, host, "rm -rf drafts");
  execFileSync("rm", ["-rf", "drafts"], { cwd: box.project });
  expect((await runCli(box, ["undo"])).stdout).toContain("drafts/ideas.md");
  expect(snapshot(`${box.project}/drafts`)).toEqual(before);
});
