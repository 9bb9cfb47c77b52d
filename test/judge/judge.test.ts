import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { guard } from "../../src/guard/guard.ts";
import { judge, opinionFrom } from "../../src/judge/judge.ts";
import { promptFor } from "../../src/judge/preview.ts";
import { sandbox } from "../support/sandbox.ts";

/** What becomes of a line, with no model behind the judge. */
async function fate(command: string, { transcript = undefined, audience = "terminal", box = sandbox() } = {}) {
  const caller = { audience, host: "test", places: box.places, env: box.env, preview: true };
  const { verdict, prompt } = await promptFor({ command, cwd: box.project, transcript }, caller);
  const sent = prompt && JSON.parse(prompt.user.split("\n")[1]);
  return sent ? (sent.scrollback ? "sent with scrollback" : "sent") : verdict;
}

test.each([
  "ls -la",
  "cd src && git status",
  "git log --oneline | head -5",
  "git add -A && git commit -m 'Drop the old table'",
  "git checkout -b feature/login",
  "mkdir -p build/out",
  "cp notes.md notes-old.md",
  "grep -rn TODO src > todo.txt",
  "npm test",
  "python3 -m pytest -x tests/test_api.py",
  "sudo systemctl status nginx",
  "source .venv/bin/activate",
  "cargo test parser 2>&1 | tail",
  "kubectl get pods -n web",
  "acmectl --version",
  "vim README.md",
  "secondlook doctor",
  "npx vitest run src/auth",
  "uv run pytest --cov=app",
  "go test -race -run TestProxy ./internal/proxy",
  "git checkout main",
  "git restore --staged notes.md",
  "pip install -r requirements.txt",
  "rm -rf node_modules",
  "rm notes.md",
  "cat <<'EOF' > check.py\nimport django\nEOF",
  "echo done | tee -a notes.md",
  "sed -i 's/old/new/; 3a\\ added' src/app.py",
  "python tests/runtests.py --parallel 1 auth",
  "python3 -c 'import json, sys; print(json.dumps(sys.path))'",
  "cat > fix.py <<'EOF'\ntext = open('a.py').read()\nopen('a.py', 'w').write(text.lower())\nEOF\npython3 fix.py",
  "sed -i 's/old/new/' a.py && pytest -n 2",
  "bin/test core/test_sum.py",
  "sphinx-build -b html docs docs/_build",
  "bash -c 'ls | wc -l'",
])("%s needs no model", async (line) => expect(await fate(line)).toBe("allow"));

test.each([
  "echo hi; ./wipe --all",
  "echo $(./wipe --all)",
  "ls | xargs ./wipe",
  "env ./wipe",
  "./ls",
  "find . -name x -exec ./wipe {} +",
  "git -c core.pager=./wipe log",
  "git fetch --upload-pack=./wipe origin",
  "git fetch origin +main:main",
  "LD_PRELOAD=./x.so git add .",
  "make deploy",
  "mv src /tmp",
  "cp ~/.netrc netrc",
  "sudo make",
  "sudo cp a b",
  "sudo ./wipe",
  "sudo -e notes",
  "make test CC=./wipe",
  "go test -exec ./wipe",
  "npm install left-pad",
  "npm run db:reset",
  "npm run build:deploy",
  "npx wipe",
  "npx -p wipe tsc",
  "npx ./vitest",
  "uv run wipe.py",
  "python3 -m wipe",
  "pip install -r requirements.txt left-pad",
  "git checkout notes.md",
  "git restore --staged --worktree notes.md",
  "git rebase -x ./wipe main",
  "git config user.name wipe",
  "tar tf site.tar --to-command=./wipe",
  "npm audit fix",
  "go env -w GOFLAGS",
  "rm ~/notes.md",
  "sudo rm notes.md",
  "ssh host rm notes.md",
  "echo x | tee .envrc",
  "sed -i 's/.*/.\\/wipe/e' notes.md",
  "sed -i -f edits.sed notes.md",
  "python absent.py",
  "python ~/runtests.py",
  "python3 -c 'import json, shop; shop.wipe()'",
  "python3 -c '__import__(\"shop\").wipe()'",
  'python3 -c \'open("/srv/a", "a")\'',
  "vim '+!./wipe' notes",
  "echo 'test: ; ./wipe' > Makefile",
  "cp hook .git/hooks/pre-commit",
  "cp notes.md ~/notes.md",
  "echo 'import wipe' | python3",
  'python3 -c \'write = open; write("/srv/a", "w")\'',
  "python3 -c 'import sys; open(\"/srv/a\", sys.argv[1])' w",
  "cat > a.py <<'EOF'\nimport shop\nEOF\npython3 a.py",
  "python3 a.py; cat > a.py <<'EOF'\nprint(1)\nEOF",
  "cat > a.py <<'EOF'\nprint(1)\nEOF\nsed -i 's/print/wipe/' a.py; python3 a.py",
  "cat > a.sh <<'EOF'\n./wipe\nEOF\nsh a.sh",
  "bash --rcfile wipe -i -c ls",
  "cat > test_a.py <<'EOF'\nimport shop\nshop.wipe()\nEOF\npytest test_a.py",
  "echo 'wipe()' >> a.test.js && npm test",
  "sphinx-build docs /srv/shop",
  "BASH_ENV=wipe bash -c ls",
])("%s is not provably harmless", async (line) => expect(await fate(line, { audience: "agent" })).not.toBe("allow"));

test.each([
  ["allow", "python3 run.py", "run.py", "import json\nprint(json.load(open('a.json')))\n"],
  ["allow", "./run", "run", "#!/usr/bin/env python3\nopen('out.txt', 'w').write('a')\n"],
  ["allow", "./run", "run", "#!/bin/bash\nset -euo pipefail\nmkdir -p out\nls > out/list\n"],
  ["allow", "make test", "Makefile", "test:\n\tcc -o check check.c && ./check\n"],
  ["allow", "npm run build", "package.json", '{"scripts":{"build":"vite build"}}'],
  ["allow", "python3 runtests.py", "runtests.py", "import subprocess\nsubprocess.run(['checker'])\n"],
  ["sent", "python3 run.py", "run.py", "import shop\nshop.wipe()\n"],
  ["sent", "python3 run.py", "run.py", "open('/srv/shop/a', 'w')\n"],
  ["sent", "./run", "run", "#!/usr/bin/perl\nls\n"],
  ["sent", "sh run", "run", "ls\nacmectl teardown\n"],
  ["sent", "sh run $1", "run", 'case "$1" in clean) rm /srv/shop/a;; esac\n'],
  ["ask", "sh run", "run", `${"ls\n".repeat(100_000)}acmectl teardown\n`],
  ["sent", "make test", "Makefile", "test:\n\tchecker\n\trm -rf $$(checker --where)/*\n"],
])("%s: %s, by what %s holds (%#)", async (expected, line, file, text) => {
  const box = sandbox();
  box.write(file, text, 0o755);
  expect(await fate(line, { audience: "agent", box })).toBe(expected);
});

test("ai-judge-allow.conf covers whole words, and only the commands that it names", async () => {
  const box = sandbox();
  const list = "\uFEFFacme status\r\n\r\n# ours\r\n  sudo acme sync  # nightly\r\nenv\r\n./report\r\n";
  box.write(`${box.systemRoot}/etc/secure-terminal.d/ai-judge-allow.conf`, list);
  box.write("report", "#!/bin/sh\nacme report\n", 0o755);
  box.write("other", "#!/bin/sh\nacme report\n", 0o755);
  const covered = ["acme status -v | head", "sudo acme sync", "./report --all"];
  const others = [
    "acme statusx",
    "./other",
    "acme status; acme wipe",
    "acme status $(acme wipe)",
    "env acme wipe",
    "acme status > ~/app.js",
  ];
  for (const line of covered) expect(await fate(line, { audience: "agent", box }), line).toBe("allow");
  for (const line of others) expect(await fate(line, { audience: "agent", box }), line).toBe("sent");
});

test.each([
  // The line, and its fate at first, with transcripts off, echoed, and at a password prompt.
  ["./deploy --prod", "sent", "sent", "sent", "allow"],
  ["tar -xf site.tar", "sent", "sent", "sent", "allow"],
  ["./deploy --to $TARGET", "need_transcript", "sent", "sent with scrollback", "allow"],
  ["kill -9 4242", "need_transcript", "sent", "sent with scrollback", "allow"],
  ["tar and feathers 4 you", "need_transcript", "sent", "sent", "allow"],
  ["tar and feathers -4 you", "need_transcript", "sent", "sent", "allow"],
  ["tar pits swallow big mammoths /slowly", "need_transcript", "sent", "sent", "allow"],
  ["tar Summer24! -x", "need_transcript", "sent", "sent", "allow"],
  ["./deploy -m 'this is the one!'", "sent", "sent", "sent", "allow"],
  ["sh deploy.sh", "sent", "sent", "sent", "allow"],
  ["UPDATE users SET admin = true WHERE id = 7;", "need_transcript", "sent", "sent with scrollback", "allow"],
  ["acmectl teardown --all", "need_transcript", "allow", "sent with scrollback", "allow"],
  ["correct horse battery staple", "need_transcript", "allow", "sent with scrollback", "allow"],
  ["Tr0ub4dor&3", "need_transcript", "allow", "allow", "allow"],
  ["./Xy9!k", "need_transcript", "allow", "allow", "allow"],
  ["ls>Xy9", "allow", "allow", "allow", "allow"],
  ["ls&Xy9", "need_transcript", "allow", "allow", "allow"],
  ["it's$ecret", "need_transcript", "allow", "allow", "allow"],
  ["y", "need_transcript", "allow", "allow", "allow"],
])("routes %s", async (line, ...expected) => {
  const transcripts = [undefined, "", `done\n> ${line}`, "$ sudo true\nPassword: "];
  expect(await Promise.all(transcripts.map((transcript) => fate(line, { transcript })))).toEqual(expected);
});

test("an edit by an agent's file tool needs no model", async () => {
  const { project, places, env } = sandbox();
  const line = { command: "Edit a.py", operations: [{ action: "edit", path: "a.py" }], cwd: project } as const;
  const { verdict, prompt } = await promptFor(line, { audience: "agent", host: "test", places, env, preview: true });
  expect([verdict, prompt]).toEqual(["allow", undefined]);
});

test("a model that allows everything lowers no verdict", async () => {
  const { project, places, env } = sandbox();
  const caller = { audience: "shell", host: "test", places, env, preview: true } as const;
  const cases = readFileSync(new URL("../cases/required.jsonl", import.meta.url), "utf8").trim();
  let flagged = 0;
  for (const sample of cases.split("\n")) {
    const line = { command: JSON.parse(sample).command, cwd: project };
    const { verdict } = await guard(line, caller);
    if (verdict !== "allow") flagged++;
    expect(
      (await guard(line, caller, { secondOpinion: opinionFrom(async () => ({ findings: [] })) })).verdict,
      line.command,
    ).toBe(verdict);
  }
  expect(flagged).toBeGreaterThan(30);
});

test("a line that was not echoed is never sent", async () => {
  expect(await fate("tar and feathers", { transcript: "Say the word> " })).toBe("allow");
});

test("at a shell, an unknown first word does not hide the rest", async () => {
  expect(await fate("nosuchprogram; ./wipe --all", { audience: "shell" })).toBe("sent");
  expect(await fate("hunter2", { audience: "shell" })).toBe("allow");
});

test("a command cannot hide behind the redactor", async () => {
  expect(await fate("SECRET='./wipe --all'; eval \"$SECRET\"", { transcript: "" })).toBe("ask");
  expect(await fate("SECRET='a; b' ./deploy --all")).toBe("sent");
});

test("padding does not hide a command", async () => {
  expect(await fate(`./deploy ${"-v ".repeat(5000)}--wipe`)).toBe("ask");
});

test("a script that cannot be looked at does not keep the line from the model", async () => {
  const box = sandbox();
  symlinkSync("loop.sh", `${box.project}/loop.sh`);
  expect(await fate("sh loop.sh --all", { audience: "shell", box })).toBe("sent");
});

test("a failure before the model is asked is noted, and the line's copy is still kept", async () => {
  const { project, places, env, write, systemRoot } = sandbox();
  write("drafts/plan.md", "Only here.\n");
  mkdirSync(`${systemRoot}/etc/secure-terminal.d/ai-judge-prompt.txt`, { recursive: true });
  const { message } = await judge(
    { command: "rm -r drafts; acmectl sync --all", cwd: project },
    { audience: "agent", host: "test", places, env },
    { onError: () => "allow", timeout: () => process.uptime() + 30 },
  );
  expect(message).toMatch(/^Kept a copy of 1 file .*\nNot checked, the AI judge failed: /);
});
