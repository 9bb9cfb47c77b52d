import { expect, test, vi } from "vitest";
import { repository } from "../support/repository.ts";

test("many deletions in one repository ask git once", async () => {
  const folders = Array.from({ length: 30 }, (_, at) => `part${at}`);
  const { judge, write, probe } = repository(Object.fromEntries(folders.map((name) => [`${name}/a`, "old\n"])));
  write("part29/a", "edited\n");
  const real = probe();
  const using = { ...real, git: vi.fn(real.git) };
  const { findings } = await judge(`rm -r ${folders.join(" ")}`, { using });
  expect(findings.map(({ rule, effect }) => [rule, effect.target.word.text])).toEqual([
    ["delete.unsaved-edits", "part29"],
  ]);
  // The probe remembers its answers, so only different questions start git.
  const questions = new Set(using.git.mock.calls.map(([, args]) => args.join(" ")));
  expect([...questions].filter((question) => question.includes(" status "))).toHaveLength(1);
});

test.each(["rm -r src;", "chmod -R 700 src;", "git reset --hard;", "git checkout -B old;"])(
  "once the time is up, the look-ups for a chain of `%s` ask nothing more",
  async (command) => {
    const { judge, probe } = repository({ "src/a.ts": "old\n" });
    const real = probe(0);
    const using = { ...real, realPath: vi.fn(real.realPath) };
    await judge(command.repeat(500), { using });
    expect(using.realPath).not.toHaveBeenCalled();
  },
);

test("if the time runs out once the paths are found, git is not asked about them and they count as unknown", async () => {
  const { judge, probe, write } = repository();
  for (const file of ["drafts/a.md", "../notes/a.md"]) write(file, "only copy\n");
  const real = probe();
  let lookedAt = 0;
  const using = { ...real, git: vi.fn(real.git), isOutOfTime: () => ++lookedAt > 200 };
  const { message } = await judge(`rm -r ${"drafts ".repeat(199)} ~/notes`, { using });
  expect(message).toContain("it took too long");
  expect(using.git.mock.calls.filter(([, args]) => args.includes("status"))).toEqual([]);
});
