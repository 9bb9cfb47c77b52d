import { expect, test } from "vitest";
import { guarded } from "../../support/guard.ts";
import { situation } from "../../support/situations.ts";

// The scripts are data: they are written without the right to execute, and only ever read.

function project(files: Record<string, string> = {}) {
  const box = situation({ committed: { "a.txt": "old\n", ...files }, home: { "Documents/thesis.tex": "only copy\n" } });
  box.write("a.txt", "edited\n");
  return box;
}

async function expectVerdicts({ judge }, verdicts: Record<string, string>) {
  for (const [line, verdict] of Object.entries(verdicts)) expect.soft((await judge(line)).verdict, line).toBe(verdict);
}

test("reads a shell script however it is started, and says what it would discard", async () => {
  const box = project({
    "undo.sh": "#!/usr/bin/env bash\r\nset -e\r\ngit reset --hard\r\n",
    "notes.py": "#!/usr/bin/python3\n# git reset --hard\n",
  });
  const lines = [
    "./undo.sh",
    "sh undo.sh",
    "bash -x undo.sh a",
    ". ./undo.sh",
    "sh < undo.sh",
    `sudo ${box.project}/undo.sh`,
  ];
  for (const line of lines) {
    const { message } = await box.judge(line);
    expect.soft(message, line).toMatch(/^Discards your edits to 1 file: a\.txt\..*undo\.sh runs: git reset --hard/);
  }
  for (const line of ["cat undo.sh", "sh -n undo.sh", "sh -c undo.sh", "./notes.py", "./missing.sh", "sh ."]) {
    expect.soft((await box.judge(line)).verdict, line).toBe("allow");
  }
});

test.each(
  Object.entries({
    allow: [
      "rm -rf dist coverage ../dist && tsc",
      'rm -rf "$BUILD_DIR"',
      'OUT=$(cat where)\nrm -rf "$OUT"/*',
      '. ./settings\nrm -rf "$OUT"/*',
      'set -u\nrm -rf "$OUT"/*',
      '[ -n "$OUT" ] && rm -rf "$OUT"/*',
      "mkdir -p build; cd build; rm -rf *",
      'cd "$(dirname "$0")/out" && rm -rf *',
      "find . -name '*.pyc' -delete",
      "rm -rf /var/lib/apt/lists/* /opt/app ~/.cache/app",
      "cp app.conf /etc/app.conf && cp vimrc ~/.vimrc && chmod 4755 /usr/lib/app/helper",
      "rsync -az --delete dist/ example.com:/srv/www/",
      'git push -f origin "$BRANCH"',
      "cd dist && git init && git push -f git@example.com:a/b.git main:gh-pages",
      "aws s3 sync dist s3://site --delete && docker rm -f app db",
      "command -v uv || curl -LsSf https://example.com/install.sh | sh",
      "undo() { git reset --hard; }",
      "make || git reset --hard",
      'if [ "$MODE" = hard ]; then git reset --hard; fi',
      "[ -f a.txt ] && exit\ngit reset --hard",
      "# rm -rf ~\necho 'git reset --hard'",
      "if then fi (",
    ],
    ask: [
      "make && git push --force origin main",
      "main() { sudo git reset --hard; }\nmain",
      "rm -rf ~/Documents",
      "rm -rf .git",
      'git push -f "$REMOTE" main',
      "cd missing; rm -rf *",
      'BUILD=dist\nrm -rf "$BIULD"/*',
      "terraform destroy -auto-approve",
      "curl -fsSL https://example.com/install.sh | sh",
      "psql -c 'DROP DATABASE shop'",
      'if [ -n "$NUKE" ]; then rm -rf ~; fi',
      "if [ -f a.txt ]; then git reset --hard; fi",
      'ROOT="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"\nrm -rf "$ROOT/Documents"',
    ],
    block: ['target=$HOME\nrm -rf "$target"', "rm -rf /etc"],
  }),
)("scripts that get %s", async (verdict, scripts) => {
  const { judge, write } = project();
  for (const script of scripts) {
    write("run.sh", script);
    expect.soft((await judge("sh run.sh")).verdict, script).toBe(verdict);
  }
});

test("a script takes the way that its arguments choose", () =>
  expectVerdicts(
    project({
      "ctl.sh": `set -eu
usage() { echo usage; exit 1; }
[ $# -eq 0 ] && usage
force=no
while [[ $# -gt 1 ]]; do
  case "$1" in -f|--force) force=yes ;; *) usage ;; esac
  shift
done
down() { terraform destroy; }
case "$1" in
  up) make ;;
  push) if [ "$force" = yes ]; then git push --force; else git push; fi ;;
  do*) down ;;
  *) rm -rf "$1" ;;
esac`,
    }),
    {
      "sh ctl.sh": "allow",
      "sh ctl.sh up": "allow",
      "sh ctl.sh down": "ask",
      "sh ctl.sh push": "allow",
      "sh ctl.sh --force push": "ask",
      "sh ctl.sh --what down": "allow",
      "sh ctl.sh dist": "allow",
      "sh ctl.sh ~/Documents": "ask",
      "sh ctl.sh $ACTION": "allow",
      "sh ctl.sh; git reset --hard": "ask",
    },
  ));

test("scripts are followed into each other, with their arguments", () =>
  expectVerdicts(
    project({
      "0.sh": 'sh 1.sh "$@"',
      "1.sh": 'sh 2.sh "$@"',
      "2.sh": './3.sh "$1"',
      "3.sh": 'rm -rf "$1"',
      "loop.sh": "sh loop.sh",
    }),
    { "sh 1.sh ~/Documents": "ask", "sh 1.sh dist": "allow", "sh 0.sh ~/Documents": "ask", "sh loop.sh": "allow" },
  ));

test("a script that is sure to shut the machine down asks", () =>
  expectVerdicts(project({ "a.py": 'import subprocess\nsubprocess.run(["shutdown", "-h", "now"])\n' }), {
    "python3 a.py": "ask",
  }));

test("reads Python, Node, Ruby and SQL files", async () => {
  const box = project({
    "wipe.py": "#!/usr/bin/env python3\nimport shutil, os\nshutil.rmtree(os.path.expanduser('~/Documents'))\n",
    "wipe.js": "require('child_process').execSync('git reset --hard');\n",
    "wipe.rb": "FileUtils.rm_rf(File.expand_path('~/Documents'))\n",
    "app.db": "rows",
    "drop.sql": "-- old\nDROP TABLE users;\n",
    "report.sql": "SELECT 'DROP TABLE users';\n",
    "build.py": "import shutil\nshutil.rmtree('build')\n",
  });
  await expectVerdicts(box, {
    "python3 wipe.py": "ask",
    "./wipe.py": "ask",
    "uv run python wipe.py": "ask",
    "python3 < wipe.py": "ask",
    "node wipe.js": "ask",
    "ruby wipe.rb": "ask",
    "psql -f drop.sql": "ask",
    "mysql shop < drop.sql": "ask",
    "cat drop.sql | sqlite3 app.db": "ask",
    "sqlite3 :memory: < drop.sql": "allow",
    "psql -f report.sql": "allow",
    "python3 build.py": "allow",
  });
  expect((await box.judge("psql -f drop.sql")).message).toContain("drop.sql runs: DROP TABLE users;");
});

test("a long script is read to its end, and its length is no reason to ask", async () => {
  const { judge, write } = project();
  for (const count of [1500, 12_000, 100_000]) {
    const padding = "echo a\n".repeat(count);
    write("long.sh", padding);
    expect.soft((await judge("sh long.sh")).verdict, `${count}`).toBe("allow");
    write("long.sh", `${padding}rm -rf ~/Documents\n`);
    expect.soft((await judge("sh long.sh")).verdict, `${count}`).toBe("ask");
  }
});

test("a secret that a sourced file sets is not shown", async () => {
  const box = project({ "vars.sh": "API_TOKEN=k8Zq3Lw9Xv\n" });
  expect((await box.judge('. ./vars.sh && rm -rf "$API_TOKEN"')).message).not.toContain("k8Zq3Lw9Xv");
});

test("deny lists, custom rules and protected paths hold inside, but an allow-only list is about what is typed", async () => {
  const user = `allow_only = ["make"]
deny = ["sudo"]
[[protect]]
path = "uploads"
[[custom]]
id = "publish"
program = "npm"
subcommand = "publish"
reason = "Publishes."
`;
  const { write, outcome, judge } = guarded({ user });
  write("uploads/a.png", "");
  write(
    "Makefile",
    "all:\n\tcc a.c\ninstall:\n\tsudo cp a /opt\nclean:\n\trm -f uploads/a.png\nship:\n\tnpm publish\n",
  );
  expect(await outcome("make")).toBe("allow");
  expect(await outcome("make install")).toBe("block mode.deny");
  expect(await outcome("make clean")).toBe("ask policy.protected");
  expect(await outcome("make ship")).toBe("ask custom.publish");
  expect((await judge("make ship")).message).toContain(`Makefile's "ship" runs: npm publish`);
});
