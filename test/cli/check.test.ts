import { expect, it } from "vitest";
import { runCli } from "../support/run.ts";
import { sandbox } from "../support/sandbox.ts";

it("check prints the protocol's reply for a line on stdin", async () => {
  const { stdout, exitCode } = await runCli(sandbox(), ["check", "--json"], {
    input: "git push --force origin topic\n",
  });
  expect(JSON.parse(stdout)).toEqual({
    verdict: "ask",
    message: expect.stringContaining("[git.push-force]"),
    suggestion: "git push --force-with-lease origin topic",
  });
  expect(exitCode).toBe(0);
});

it.each([
  ["ls", "allow", 0],
  ["git stash clear", "ask", 2],
  ["rm -rf /", "block", 3],
])("check gives %s its verdict and status", async (input, verdict, exitCode) => {
  const result = await runCli(sandbox(), ["check"], { input });
  expect(result).toMatchObject({ stdout: expect.stringMatching(`^${verdict}`), exitCode });
});

it("check judges in the folder that --cwd names", async () => {
  const box = sandbox();
  box.write(`${box.home}/Documents/letter.md`, "mine");
  const { stdout } = await runCli(box, ["check", "--cwd", box.home], { input: "rm -rf Documents" });
  expect(stdout).toContain("[delete.outside]");
});

it("check says to quote a line given as several arguments", async () => {
  expect(await runCli(sandbox(), ["check", "ls", "-l"])).toMatchObject({
    stderr: expect.stringContaining("single quotes"),
    exitCode: 1,
  });
});

it("explain shows each stage, and no escape sequence from the line", async () => {
  const { stdout } = await runCli(sandbox(), ["explain", "--cwd", ""], { input: "sudo rm -r $'/opt/a\\e]0;x\\a'" });
  expect(stdout).toMatch(
    /Commands\n {2}sudo .*\n {4}rm .*\[as root\]\nEffects\n {2}delete \/opt\/a.*\nFindings\n {2}ask delete.outside/,
  );
  expect(stdout).toMatch(/^[\n -~]+$/);
});

it("rules lists a family, shows a rule, and corrects a typo", async () => {
  const box = sandbox();
  expect((await runCli(box, ["rules", "git"])).stdout).toMatch(/^(git\.\S+ +ask +.+\n?)+$/);
  expect((await runCli(box, ["rules", "git.clean-force"])).stdout).toContain("Allows:\n  git clean -fn");
  expect((await runCli(box, ["rules", "git.clean-forse"])).stderr).toContain('Did you mean "git.clean-force"?');
});
