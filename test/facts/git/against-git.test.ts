import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isAtOrInside } from "../../../src/base/paths.ts";
import { lookUp } from "../../../src/facts/git/discards.ts";
import { situation } from "../../support/situations.ts";

// Git itself is the judge here. It runs without a shell, and only on a repository in the test's own folder.

const COMMANDS = `reset --hard, reset --hard HEAD~1, reset --hard other, reset --hard origin/main, reset --merge, reset,
  reset HEAD src, checkout ., checkout src, checkout HEAD -- src, checkout other -- ., checkout -f other, checkout other,
  checkout main, checkout -, checkout -b new, checkout -B other, switch -f other, switch -C twin origin/main, restore .,
  restore -SW src, restore --staged ., restore -s other ., rm -rf src, clean -fd, clean -fdx, clean -fdX, clean -f docs,
  add -A, add src, commit -am Save, stash, stash -u, stash push src, stash pop, stash apply, stash drop, stash clear,
  branch new, branch other, branch -D new, branch -D other, branch -D twin, branch -d twin, branch -f other origin/main,
  merge other, merge --abort, cherry-pick other, tag kept other, tag -d kept`.split(/,\s+/);

const FILES = ["src/a", "src/new", "docs/b", "docs/c", "notes", "ignored", ".gitignore"];

type Box = ReturnType<typeof situation>;

function succeeds({ git }: Box, command: string): boolean {
  try {
    git(...command.split(" "));
    return true;
  } catch {
    return false;
  }
}

/** Ways to hold work that exists nowhere else. Each text is written only once. */
const WORK: Record<string, (box: Box) => unknown> = {
  unpushed: ({ commit }) => commit("Mine", { "docs/c": "unique commit" }),
  twin: ({ git }) => git("branch", "twin", "other"),
  stash: ({ write, git }) => write("docs/b", "unique stash") && git("stash"),
  conflict(box) {
    box.commit("Ours", { "src/a": "unique side" });
    succeeds(box, "merge other");
    box.write("src/a", "unique resolution");
  },
  staged: ({ write, git }) => write("src/a", "unique staged") && git("add", "src/a"),
  added: ({ write, git }) => write("src/new", "unique added") && git("add", "src/new"),
  edit: ({ write }) => write("docs/b", "unique edit"),
  untracked: ({ write }) => write("notes", "unique untracked"),
  ignored: ({ write }) => write("ignored", "unique ignored"),
};

function setUp(work: readonly string[]): Box {
  const box = situation({ committed: { "src/a": "a", "docs/b": "b", ".gitignore": "ignored" } });
  box.commit("Second");
  box.publish();
  box.git("switch", "--create", "other");
  box.commit("Other", { "src/a": "unique other", notes: "unique notes", ".gitignore": "nothing" });
  box.git("switch", "main");
  for (const name of work) WORK[name]?.(box);
  return box;
}

/** Each text that is in a file, the index, a stash or a commit that some ref holds, with the path that it has. */
function textsIn({ git, project }: Box): Map<string, string> {
  const stashes = git("stash", "list", "--format=%H").split("\n").filter(Boolean);
  const patches = git("log", "--all", ...stashes, "-p", "-m") + git("diff", "--cached", "--no-ext-diff", "HEAD");
  const texts = new Map<string, string>();
  let path = "";
  for (const [, name, text] of patches.matchAll(/^\+\+\+ b\/(.*)|^\+(unique.*)/gm)) {
    if (name) path = name;
    else texts.set(text, path);
  }
  for (const file of FILES.filter((each) => existsSync(`${project}/${each}`))) {
    for (const text of readFileSync(`${project}/${file}`, "utf8").match(/^unique.*/gm) ?? []) texts.set(text, file);
  }
  return texts;
}

/** The texts that a line loses, with their paths. The repository is then put back. */
function lostBy(line: string, box: Box): [string, string][] {
  const before = textsIn(box);
  const backup = `${box.base}/backup`;
  cpSync(box.project, backup, { recursive: true });
  for (const chain of line.split("; ")) chain.split(" && ").every((each) => succeeds(box, each.slice("git ".length)));
  const after = textsIn(box);
  rmSync(box.project, { recursive: true });
  cpSync(backup, box.project, { recursive: true });
  rmSync(backup, { recursive: true });
  box.git("status");
  return [...before].filter(([text]) => !after.has(text));
}

const lines = fc
  .array(fc.tuple(fc.constantFrom(" && ", " && ", "; "), fc.constantFrom(...COMMANDS)), { minLength: 1, maxLength: 3 })
  .map((parts) => parts.map(([joint, command], at) => `${at > 0 ? joint : ""}git ${command}`).join(""));

async function check(line: string, box: Box): Promise<void> {
  const { verdict, analysis, suggestion } = await box.judge(line, { preview: true });
  if (verdict !== "allow" && !suggestion) return;
  const lost = lostBy(line, box);
  if (suggestion) expect.soft(lost, suggestion).toEqual(expect.arrayContaining(lostBy(suggestion, box)));
  if (verdict !== "allow") return;
  const findings = await lookUp([], { analysis, probe: box.probe() });
  const copied = findings.flatMap(({ atStake, mayTake = [] }) => [...(atStake?.paths ?? []), ...mayTake]);
  const isCopied = (path: string) => copied.some((each) => isAtOrInside(`${box.project}/${path}`, each));
  expect
    .soft(
      lost.filter(([, path]) => !isCopied(path)),
      line,
    )
    .toEqual([]);
}

const trials = fc
  .sample(fc.subarray(Object.keys(WORK), { maxLength: 3 }), { seed: 1, numRuns: 5 })
  .map((work, seed) => ({ work, seed }));

test.for(trials)(
  "with $work, a line that passes loses nothing, and a suggestion no more than its line",
  { timeout: 120_000 },
  async ({ work, seed }) => {
    const box = setUp(work);
    for (const line of fc.sample(lines, { seed, numRuns: 8 })) await check(line, box);
  },
);
