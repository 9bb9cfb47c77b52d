import { expect, test } from "vitest";
import { type Situation, situation } from "../../support/situations.ts";

// The scripts are data: they are written without the right to execute, and only ever read.

const ENV = "STORAGE_KEY=placeholder-1\nMAIL_PASSWORD=placeholder-2\n";
const FREE_SPACE = `#!/bin/bash
find "$HOME/.assistant/sessions" -type f -size +100M | while read -r f; do
  if ! fuser -s "$f"; then
    rm -f "$f"
  fi
done
`;
const CLUSTER_DOWN =
  "KUBE_FILE ?= $(HOME)/.kube/config\n\ndown:\n\tkind delete cluster --name e2e\n\trm -f $(KUBE_FILE)\n";
const upgrade = (step: string) => ({ "run.sh": `git pull\n${step}\n`, ".env.sample": "A=\n", ".gitignore": ".env\n" });

const withEnv = (name: string, code: string): Situation => ({ files: { [name]: code, ".env": ENV } });
const PURGE = 'def purge():\n    """Removes\nit."""\n    os.remove(".env")\n\n';
const BY_ARGUMENT = `${PURGE}if "--purge" in sys.argv:\n    purge()\n`;
const BY_SWITCH = `${PURGE}def main():\n    p.add_argument("--hard", action="store_true")\n    if args.hard:\n        purge()\nmain()\n`;
const BY_COMMAND = `@cli.command()\n${PURGE}@cli.command()\ndef status():\n    pass\n`;

test.each<[string, string, Situation]>([
  ["python3 a.py", "allow", withEnv("a.py", PURGE)],
  ["python3 a.py", "ask", withEnv("a.py", `${PURGE}purge()\n`)],
  ["python3 a.py", "allow", withEnv("a.py", BY_ARGUMENT)],
  ["python3 a.py --purge", "ask", withEnv("a.py", BY_ARGUMENT)],
  ['python3 a.py "$MODE"', "ask", withEnv("a.py", BY_ARGUMENT)],
  ["python3 a.py", "allow", withEnv("a.py", BY_SWITCH)],
  ["python3 a.py --hard", "ask", withEnv("a.py", BY_SWITCH)],
  ["python3 a.py status", "allow", withEnv("a.py", BY_COMMAND)],
  ["python3 a.py purge", "ask", withEnv("a.py", BY_COMMAND)],
  ["python3 -m tools.a", "ask", withEnv("tools/a.py", 'os.remove(".env")\n')],
  ["python3 a.py", "allow", withEnv("a.py", 'if not os.path.exists(".env"):\n    shutil.copy("a.py", ".env")\n')],
  ["node a.js", "allow", withEnv("a.js", 'if (!fs.existsSync(".env")) fs.writeFileSync(".env", "A=1");\n')],
  ["npm ci", "ask", withEnv("package.json", '{"scripts":{"postinstall":"cp package.json .env"}}')],
  ["npm i left-pad", "allow", withEnv("package.json", '{"scripts":{"postinstall":"cp package.json .env"}}')],
  ["psql -f a.sql", "allow", withEnv("a.sql", "DROP INDEX IF EXISTS a;\n")],
  ["sh run.sh", "ask", { files: { "run.sh": FREE_SPACE }, home: { ".assistant/sessions/pinned.jsonl": "{}\n" } }],
  ["sh run.sh", "allow", { files: { "run.sh": FREE_SPACE } }],
  ["make down", "ask", { committed: { Makefile: CLUSTER_DOWN }, home: { ".kube/config": "kind: Config\n" } }],
  ["make down", "allow", { committed: { Makefile: CLUSTER_DOWN } }],
  ["sh run.sh", "ask", { committed: upgrade("cp .env.sample .env"), files: { ".env": ENV } }],
  ["sh run.sh", "allow", { committed: upgrade("cp .env.sample .env") }],
  ["sh run.sh", "allow", { committed: upgrade("[ -f .env ] || cp .env.sample .env"), files: { ".env": ENV } }],
  ["sh run.sh", "allow", { committed: upgrade("cp -n .env.sample .env"), files: { ".env": ENV } }],
  ["sh run.sh", "ask", { committed: upgrade("git clean -fdx"), files: { ".env": ENV } }],
  ["sh run.sh", "allow", { committed: upgrade("git clean -fdx"), files: { "node_modules/a/b.js": "b\n" } }],
  ["sh run.sh", "ask", { committed: upgrade("cp .env.sample ~/.bashrc"), home: { ".bashrc": "alias l=ls\n" } }],
  [
    "sh run.sh",
    "ask",
    { committed: upgrade('if make; then git reset --hard "$TO"; fi'), files: { ".env.sample": "B=\n" } },
  ],
])("%#: %s gets %s", async (line, verdict, files) => {
  const decision = await situation(files).judge(line);
  expect(decision.verdict, decision.message).toBe(verdict);
});

test("what a clean target takes is copied, with a note only for a folder", async () => {
  const Makefile = "clean:\n\trm -f app\n\tfind . -name '*.orig' -delete\nnuke:\n\trm -rf drafts\n";
  const { judge } = situation({ committed: { Makefile }, files: { app: "a", "a.orig": "b", "drafts/c.md": "c" } });
  expect((await judge("make clean", { preview: true })).message).toMatch(/2 files/);
  expect(await judge("make clean")).toMatchObject({ verdict: "allow", findings: [] });
  expect((await judge("make clean")).message).toBeUndefined();
  expect(await judge("make nuke")).toMatchObject({ verdict: "allow", message: expect.stringMatching(/undo/) });
});
