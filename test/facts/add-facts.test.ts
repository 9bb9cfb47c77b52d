import { expect, test } from "vitest";
import { analyse } from "../../src/engine/analyse.ts";
import { addTargets } from "../../src/facts/targets/add-targets.ts";
import { repository } from "../support/repository.ts";

function fail(): never {
  throw new Error("a fault");
}

test.each([
  ["rm -r src", "input.unchecked"],
  ["git checkout src", "input.unchecked"],
  ["git reset --hard", "git.reset-hard"],
])("%s asks if its look-up throws", async (line, rule) => {
  const { judge, probe } = repository({ "src/a.ts": "old\n" });
  expect(await judge(line, { using: { ...probe(), git: fail } })).toMatchObject({ verdict: "ask", rule });
});

test("a change asks if the search for its target throws", async () => {
  const { project, home, probe } = repository();
  const analysis = analyse("kubectl apply -f web.yaml", { cwd: project, home });
  const patterns = { production: [], disposable: [] };
  const findings = await addTargets(analysis, [], patterns, async () => ({ ...probe(), read: fail }));
  expect(findings).toMatchObject([{ verdict: "ask", rule: "input.unchecked" }]);
});

test("a secret is still asked about when the line's other paths have used up the time", async () => {
  const { judge, probe, write } = repository({ "src/a.ts": "old\n" });
  write(".env", "API_TOKEN=only-here\n");
  const real = probe();
  let isLate = false;
  const git = (cwd, args) => {
    isLate = true;
    return real.git(cwd, args);
  };
  const using = { ...real, git, isOutOfTime: () => isLate };
  expect(await judge("rm -r src .env", { using })).toMatchObject({ verdict: "ask", rule: "delete.secrets" });
});
