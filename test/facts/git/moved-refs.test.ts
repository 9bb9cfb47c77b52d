import { expect, test, vi } from "vitest";
import { repository } from "../../support/repository.ts";

function withSpike() {
  const repo = repository({ "a.txt": "a\n" });
  repo.git("branch", "merged");
  repo.git("switch", "--create", "spike");
  repo.commit("Spike");
  repo.git("switch", "main");
  return repo;
}

test.each(["loose", "packed"])("moving a %s branch off its own commits asks", async (kind) => {
  const { judge, git } = withSpike();
  if (kind === "packed") git("pack-refs", "--all");
  for (const line of [
    "git branch -f spike",
    "git branch --force spike main",
    "git branch -M spike",
    "git branch -C merged spike",
    "git branch --move --force merged spike",
    "git checkout -qB spike main",
    "git switch -C spike",
    "git switch --force-create=spike",
    "git worktree add -B spike ../trial",
    "git update-ref refs/heads/spike HEAD",
    "git switch merged && git branch -f spike main",
    "git merge --abort; git branch -f spike main",
    "git push --dry-run && git branch -f spike main",
    "git fetch origin +main:spike",
    "git fetch --force origin merged:merged main:refs/heads/spike",
  ]) {
    expect.soft(await judge(line), line).toMatchObject({
      rule: "git.orphaned-commits",
      reason: expect.stringMatching(/^Drops 1 commit that only spike has: \w+ Spike\.$/),
    });
  }
});

test("it passes where the commits stay on some ref", async () => {
  const { judge, publish } = withSpike();
  for (const line of [
    "git branch -f merged spike",
    "git branch -M spike renamed",
    "git checkout -B spike spike",
    "git checkout -b spike",
    "git branch keep spike && git branch -f spike main",
    "git fetch origin +main:main +merged:merged +new:new",
    "git fetch origin main:spike",
    "git merge spike && git branch -f spike",
    "git switch spike && git checkout -B spike",
    "ssh example.com git branch -f spike",
  ]) {
    expect.soft((await judge(line)).verdict, line).toBe("allow");
  }
  publish();
  expect((await judge("git branch -f spike")).verdict).toBe("allow");
});

test("git is not started for a new branch, or for one that stays put", async () => {
  const { judge, probe } = withSpike();
  const using = { ...probe(), git: vi.fn() };
  for (const line of ["git checkout -B fresh", "git branch -M main"]) await judge(line, { using });
  expect(using.git).not.toHaveBeenCalled();
});
