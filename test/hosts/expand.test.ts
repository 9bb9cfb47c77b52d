import { expect, test } from "vitest";
import { asShellWillRun } from "../../src/hosts/shells/expand.ts";

const ALIASES = Object.entries({ g: "git", gp: "g push", ls: "ls -F", please: "sudo ", sudo: "sudo " }).flat();

test.each([
  ["gp origin", "git push origin"],
  ["ls; ls | ls\nls", "ls -F; ls -F | ls -F\nls -F"],
  ["A=1 gp", "A=1 git push"],
  ["if gp; then gp; fi", "if git push; then git push; fi"],
  ["echo $(gp)", "echo $(git push)"],
  ["please gp", "sudo   git push"],
])("puts in the aliases of %j", (typed, judged) => {
  expect(asShellWillRun(typed, "bash", ALIASES)).toBe(judged);
});

test.each(["echo gp", "\\gp", "'gp'", "echo 'a; gp'", 'echo "a\\"; gp"', "echo # it's; gp", "g'x' y"])(
  "leaves %j as it is",
  (typed) => expect(asShellWillRun(typed, "zsh", ALIASES)).toBe(typed),
);

test.each([
  ["a; or not b", "a; b"],
  ["cd x; and b", "cd x && b"],
  ["for x in a; b $x; end", ": for x in a; b $x; : end"],
  ["a (b) $(c) '(d)'", "a $(b) $(c) '(d)'"],
  ["echo and end", "echo and end"],
  ["echo 'it\\'s'; b", "echo 'it'\\''s'; b"],
])("reads fish's %j", (typed, judged) => expect(asShellWillRun(typed, "fish", [])).toBe(judged));
