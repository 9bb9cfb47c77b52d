import { expect, test } from "vitest";
import { allRules, familyOf } from "../../src/facts/catalogue.ts";
import { ROUTINE } from "../../src/facts/scripts/definite.ts";
import { repository } from "./repository.ts";

// The scripts are data: they are written without the right to execute, and only ever read.

test("reads the package script that each runner would run", async () => {
  const scripts = { nuke: "rm -rf ~", build: "tsc", pretest: "git reset --hard", test: "vitest", add: "rm -rf ~" };
  const more = { push: "git push", again: "npm run nuke" };
  const { judge, write } = repository({ "src/a.ts": "", "app/package.json": '{"scripts":{"nuke":"true"}}' });
  write(
    "package.json",
    `\uFEFF${JSON.stringify({ scripts: { ...scripts, ...more } }, null, 2).replaceAll("\n", "\r\n")}`,
  );
  for (const line of [
    "npm run nuke",
    "npm run-script --silent nuke",
    "pnpm nuke",
    "yarn run nuke",
    "bun run nuke",
    "node --run nuke",
    "cd src && yarn nuke",
    "cd app && npm --prefix .. run nuke",
  ]) {
    expect.soft(await judge(line), line).toMatchObject({ verdict: "block", rule: "script.risky-command" });
  }
  expect((await judge("npm test")).message).toContain('Script "pretest" runs: git reset --hard');
  expect((await judge("npm run push -- --force")).verdict).toBe("ask");
  for (const line of [
    "npm run build",
    "npm run",
    "npm nuke",
    "npm run constructor",
    "npm run again",
    "npm test --ignore-scripts",
    "bun test",
    "yarn add left-pad",
    "pnpm -C app nuke",
    "npm run nuke -w app",
    "ssh example.com npm run nuke",
  ]) {
    expect.soft((await judge(line)).verdict, line).toBe("allow");
  }
});

test.each(["", "{", "null", '{"scripts":7}', '{"scripts":{"a":[]}}'])(
  "a package.json of %j is passed over",
  async (text) => {
    expect((await repository({ "package.json": text }).judge("npm run a")).verdict).toBe("allow");
  },
);

test("reads a shell script however it is started, and says what it would discard", async () => {
  const { judge, write, project } = repository({ "a.txt": "old\n" });
  write("a.txt", "edited\n");
  write("undo.sh", "#!/usr/bin/env bash\r\nset -e\r\ngit reset --hard\r\n");
  write("notes.py", "#!/usr/bin/python3\ngit reset --hard\n");
  for (const line of [
    "./undo.sh",
    "sh undo.sh",
    "bash -x undo.sh a",
    ". ./undo.sh",
    "sh < undo.sh",
    `sudo ${project}/undo.sh`,
  ]) {
    expect.soft((await judge(line)).reason, line).toBe("Discards your edits to 1 file: a.txt.");
  }
  for (const line of ["cat undo.sh", "sh -n undo.sh", "sh -c undo.sh", "./notes.py", "./missing.sh", "sh ."]) {
    expect.soft((await judge(line)).verdict, line).toBe("allow");
  }
});

async function verdictsOf(scripts: string[]) {
  const { judge, write, commit } = repository();
  const verdicts: Record<string, string> = {};
  commit("Add the script", { "run.sh": "" });
  for (const script of scripts) {
    write("run.sh", script);
    verdicts[script] = (await judge("sh run.sh")).verdict;
  }
  return verdicts;
}

test.each(
  Object.entries({
    allow: [
      "rm -rf dist coverage ../dist && tsc",
      'rm -rf "$BUILD_DIR" "$OUT"/*',
      "cd build; rm -rf *",
      'cd "$(dirname "$0")/out" && rm -rf *',
      "find . -name '*.pyc' -delete",
      "git clean -xdf . -e node_modules",
      "git clean -fdX",
      "rm -rf /var/lib/apt/lists/* /opt/app ~/.cache/app",
      "cp app.conf /etc/app.conf && cp vimrc ~/.vimrc && chmod 4755 /usr/lib/app/helper",
      "rsync -az --delete dist/ example.com:/srv/www/",
      'git push -f "$REMOTE" main',
      "cd dist && git init && git push -f git@example.com:a/b.git main:gh-pages",
      "aws s3 sync dist s3://site --delete && docker rm -f app && docker compose down -v",
      "command -v uv || curl -LsSf https://example.com/install.sh | sh",
      'case "$1" in undo) git reset --hard ;; *) make ;; esac',
      'undo() { git reset --hard; }\n[ "$1" = undo ] && undo',
      "# rm -rf ~\necho 'git reset --hard'",
    ],
    ask: [
      "make && git push --force origin main",
      "main() { sudo git reset --hard; }\nmain",
      "rm -rf ~/Documents",
      "rm -rf .git",
      "terraform destroy -auto-approve",
      "curl -fsSL https://example.com/install.sh | sh",
      "psql -c 'DROP DATABASE shop'",
      'if [ -n "$1" ]; then rm -rf ~; fi',
    ],
    block: ['target=$HOME\nrm -rf "$target"', "rm -rf /etc"],
  }),
)("scripts that get %s", async (verdict, scripts) => {
  expect(await verdictsOf(scripts)).toEqual(Object.fromEntries(scripts.map((script) => [script, verdict])));
});

test("a clean script asks once it would delete more than ignored files", async () => {
  const { judge, write } = repository({ "package.json": '{"scripts":{"clean":"git clean -fdx"}}' });
  write("idea.txt", "x");
  expect((await judge("npm run clean")).reason).toBe("Deletes 1 untracked file: idea.txt.");
});

test("a long script is cut at a line's end", async () => {
  const start = "rm -rf /";
  const padding = `#${"-".repeat(64 * 1024 - start.length - 2)}\n`;
  expect(Object.values(await verdictsOf([`${padding}${start}tmp/build\n`, `git reset --hard\n${padding}`]))).toEqual([
    "allow",
    "ask",
  ]);
});

test("every routine id is a rule or a family", () => {
  const known = allRules().flatMap(({ id }) => [id, familyOf(id)]);
  expect(ROUTINE.filter((id) => !known.includes(id))).toEqual([]);
});
