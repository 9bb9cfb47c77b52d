import { expect, test } from "vitest";
import { guard } from "../../src/guard/guard.ts";
import { repository } from "../support/repository.ts";

const POLICY = [".env", "./db/migrations/", "**/*.pem", "**/secrets"]
  .map((path) => `[[protect]]\npath = "${path}"\n`)
  .join("");
const FILES = ["db/migrations/1.sql", "certs/site.pem", "docs/a.md", "src/a.ts"];

function protectedRepository() {
  const repo = repository({
    ...Object.fromEntries(FILES.map((file) => [file, "old\n"])),
    ".gitignore": ".env\nsecrets\n",
    ".secondlook.toml": POLICY,
  });
  for (const file of [".env", "src/app/secrets/key", "notes.txt", "docs/a.md"]) repo.write(file, "new\n");
  const caller = { audience: "shell", host: "test", places: repo.places, env: repo.env, preview: true };
  const judgment = (command: string) => guard({ command, cwd: repo.project }, caller);
  async function objection(command: string) {
    const { findings } = await judgment(command);
    return findings.find(({ rule }) => rule === "policy.protected")?.reason.replace(" the protected path", "");
  }
  return { ...repo, judgment, objection };
}

test("git's commands on a protected path are seen", async () => {
  const { objection } = protectedRepository();
  for (const [line, reason] of Object.entries({
    "git rm certs/site.pem": "Deletes **/*.pem.",
    "git rm -r certs": "Deletes **/*.pem.",
    "git rm '*.sql'": "Deletes ./db/migrations/.",
    "git -C db rm -r migrations": "Deletes ./db/migrations/.",
    "cd docs && git rm -r :/db": "Deletes ./db/migrations/.",
    "git mv db database": "Moves ./db/migrations/.",
    "git mv docs/a.md db/migrations": "Moves ./db/migrations/.",
    "git clean -fx": "Deletes .env.",
    "git clean -fdx src": "Deletes **/secrets.",
    "git checkout -- db/migrations/1.sql": "Changes ./db/migrations/.",
    "git checkout v1 -- certs": "Changes **/*.pem.",
    "git restore --source=v1 db": "Changes ./db/migrations/.",
  })) {
    expect.soft(await objection(line), line).toBe(reason);
  }
  for (const line of [
    "git rm -r --cached db",
    "git rm -rn db",
    "git rm -r docs src",
    "git rm '*.md'",
    "git mv docs manual",
    "git clean -fd",
    "git clean -ndx",
    "git restore --staged db/migrations",
    "git checkout v1 -- src",
    "git add db/migrations",
    "ssh example.com git rm -r db",
  ]) {
    expect.soft(await objection(line), line).toBeUndefined();
  }
});

test("discarding all edits counts only when a protected file has some", async () => {
  const { objection, write } = protectedRepository();
  const lines = ["git reset --hard", "git checkout .", "git restore db", "git checkout db", "git switch -f main"];
  for (const line of lines) expect.soft(await objection(line), line).toBeUndefined();
  write("db/migrations/1.sql", "edited\n");
  for (const line of lines) expect.soft(await objection(line), line).toBe("Changes ./db/migrations/.");
});

test("a folder is searched for what a pattern names at any depth", async () => {
  const { objection, write } = protectedRepository();
  write("node_modules/tls/test.pem", "");
  expect(await objection("rm -rf certs")).toBe("Deletes **/*.pem.");
  expect(await objection("mv src old")).toBe("Moves **/secrets.");
  expect(await objection("rm -rf docs node_modules")).toBeUndefined();
});

test("so are erasers, the trash, unpacking, and a copy into a folder", async () => {
  const { objection } = protectedRepository();
  for (const [line, reason] of Object.entries({
    "shred -n 3 .env": "Deletes .env.",
    "trash db": "Moves ./db/migrations/.",
    "tar xf a.tar -C db/migrations": "Changes ./db/migrations/.",
    "unzip -o a.zip -d db/migrations": "Changes ./db/migrations/.",
    "cp ../site.pem certs": "Changes **/*.pem.",
    "cp certs/site.pem backup": undefined,
    "tar cf a.tar -C db/migrations .": undefined,
    "cp ../site.pem ../notes.txt certs": "Changes **/*.pem.",
    "cp certs/site.pem docs": undefined,
    "unzip -l a.zip -d db/migrations": undefined,
    "trash docs": undefined,
  })) {
    expect.soft(await objection(line), line).toBe(reason);
  }
});

test("a glob over folders counts only for what it matches", async () => {
  const { objection } = protectedRepository();
  for (const line of ["rm -f db/*/*.o", "rm -rf */*/dist", "sed -i s/a/b/ */*/*.ts"]) {
    expect.soft(await objection(line), line).toBeUndefined();
  }
  expect(await objection("rm -f */*/*.sql")).toBe("Deletes ./db/migrations/.");
});

test("a no-break space in a path stands for itself or a plain one", async () => {
  const { objection, write } = protectedRepository();
  write(".secondlook.toml", '[[protect]]\npath = "tax\u00a0forms"\n');
  for (const name of ["tax forms", "tax\u00a0forms"])
    expect(await objection(`rm -r '${name}'`)).toMatch(/^Deletes tax/);
});

test("too many paths to check ask", async () => {
  const { judgment } = protectedRepository();
  const { findings } = await judgment(`rm ${"a ".repeat(20_001)}`);
  expect(findings.map(({ rule }) => rule)).toContain("policy.limit");
});

test("a line past the engine's limits is still checked", async () => {
  const { objection } = protectedRepository();
  expect(await objection(`rm .env; ${"$(".repeat(70)}a${")".repeat(70)}`)).toBe("Deletes .env.");
});
