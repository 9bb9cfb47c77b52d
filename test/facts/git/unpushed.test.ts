import { expect, test } from "vitest";
import { situation } from "../../support/situations.ts";

const ASKS = "ask delete.unpushed-commits";

function withClone(...options: string[]) {
  const box = situation({ committed: { "a.txt": "one\n" } });
  box.publish();
  box.git("clone", ...options, `${box.base}/origin.git`, "copy");
  return { ...box, inCopy: (...args: string[]) => box.git("-C", "copy", ...args) };
}

test("a push saves only what it sends, and only if it has worked", async () => {
  const { outcome, inCopy, commit } = withClone();
  inCopy("switch", "--create", "topic");
  commit("Topic", {}, "copy");
  inCopy("switch", "main");
  for (const push of [
    "push &&",
    "push origin main &&",
    "push --tags &&",
    "push origin topic;",
    "push -n --all &&",
    "push . topic:x &&",
  ]) {
    expect.soft(await outcome(`git -C copy ${push} rm -rf copy`), push).toBe(ASKS);
  }
  for (const push of ["push origin topic", "push --all"]) {
    expect.soft(await outcome(`git -C copy ${push} && rm -rf copy`), push).toBe("allow");
  }
});

test.each(["loose", "packed"])("a commit that only a %s tag holds counts", async (kind) => {
  const { judge, inCopy, commit } = withClone();
  commit("Tagged", {}, "copy");
  inCopy("tag", "keep");
  inCopy("reset", "--hard", "HEAD~");
  if (kind === "packed") inCopy("pack-refs", "--all");
  expect((await judge("rm -rf copy")).message).toMatch(/^Deletes 1 unpushed commit: \w+ Tagged\./);
});

test("a tag that came with the clone does not", async () => {
  const { outcome, git, commit, base } = withClone();
  git("switch", "--detach");
  commit("Release");
  git("tag", "v1");
  git("push", "origin", "v1");
  git("clone", `${base}/origin.git`, "full");
  git("clone", "--depth=1", "--branch=v1", `file://${base}/origin.git`, "shallow");
  expect(await outcome("rm -rf full shallow")).toBe("allow");
});

test("a stash counts in a reftable too", async ({ skip }) => {
  const { git } = situation();
  skip(!/ 2\.(?:4[5-9]|[5-9]\d)| [3-9]\./.test(git("--version")), "git is too old for reftables");
  const { judge, inCopy, write } = withClone("--ref-format=reftable");
  write("copy/a.txt", "edited\n");
  inCopy("stash", "--message", "idea");
  expect((await judge("rm -rf copy")).message).toMatch(/^Deletes 1 unpushed commit: stash@\{0\} On main: idea\./);
});

test("one clone among many, deep in the folder, counts", async () => {
  const { outcome, git, commit, write } = situation();
  for (let number = 0; number < 40; number++) write(`work/${number}/inner/file`, "x");
  git("init", "work/39/inner/own");
  commit("Mine", {}, "work/39/inner/own");
  expect(await outcome("rm -rf work")).toBe(ASKS);
});

test("a repository that git cannot read asks, and says so", async () => {
  const { judge, write } = withClone();
  write("copy/.git/config", "[broken");
  expect((await judge("rm -rf copy")).message).toContain("git could not read it");
});
