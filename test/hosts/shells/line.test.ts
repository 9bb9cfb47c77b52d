// What a snippet sends, as the guard judges it. No line here is run.
import { describe, expect, test } from "vitest";
import type { ShellName } from "../../../src/hosts/names.ts";
import { asShellWillRun, lineOf, suggestionFor } from "../../../src/hosts/shells/line.ts";
import { rowsOf } from "../../../src/hosts/shells/prompt.ts";
import { readRequest } from "../../../src/hosts/shells/request.ts";
import { situation } from "../../support/situations.ts";

type Told = Record<string, string | string[]>;

function requestOf(typed: string, told: Told = {}) {
  const pairs = Object.entries(told).flatMap(([label, items]) => [items].flat().flatMap((item) => [label, item]));
  return readRequest(`${[typed, "", "", ...pairs].join("\0")}\0`);
}

async function judged(shell: ShellName, typed: string, told: Told = {}) {
  const box = situation({ home: { "my docs/letter.txt": "only copy" } });
  const request = requestOf(typed, JSON.parse(JSON.stringify(told).replaceAll("HOME", box.home)));
  const decision = await box.judge(
    { ...lineOf(request, shell), cwd: box.project },
    { audience: "shell", preview: true },
  );
  return { ...decision, suggestion: suggestionFor(request, shell, decision.suggestion) };
}

describe("aliases", () => {
  const ALIASES = { g: "git", gp: "g push", ls: "ls -F", please: "sudo ", sudo: "sudo ", "global X": "| xargs" };

  test.each([
    ["gp origin", "git push origin"],
    ["ls; ls | ls\nls", "ls -F; ls -F | ls -F\nls -F"],
    ["A=1 gp", "A=1 git push"],
    ["if gp; then gp; fi", "if git push; then git push; fi"],
    ["echo $(gp)", "echo $(git push)"],
    ["please gp", "sudo   git push"],
    ["find . X rm", "find . | xargs rm"],
  ])("are put into %j", (typed, text) => expect(asShellWillRun(requestOf(typed, ALIASES))).toBe(text));

  test.each(["echo gp", "\\gp", "'gp'", "echo 'a; gp'", 'echo "a\\"; gp"', "echo # it's; gp", "g'x' y", "a 'X' ''X"])(
    "leave %j as it is",
    (typed) => expect(asShellWillRun(requestOf(typed, ALIASES))).toBe(typed),
  );
});

const BRANCHES = Array.from({ length: 40 }, (_, at) => `  task${at}) rm -rf "$2"/* ;;`).join("\n");
const LONG = { "function tool": `tool() {\n case $1 in\n${BRANCHES}\n wipe) rm -rf /etc ;;\n esac\n}` };

test.each<[ShellName, string, Told, string]>([
  ["bash", 'rm -rf "$BUILD"', { "variable BUILD": "/etc" }, "block"],
  ["bash", 'rm -rf "$BUILD"/*', { "variable BUILD": "/tmp/build-1" }, "allow"],
  ["bash", 'rm -rf "$BUILD"/*', { "variable BUILD": "" }, "block"],
  ["bash", 'eval "$(settings)"; rm -rf "$BUILD"/*', { "variable BUILD": "" }, "ask"],
  ["bash", "sh -c 'rm -rf $BUILD/*'", { "variable BUILD": "/tmp/build-1" }, "ask"],
  ["bash", 'rm -rf "${ALL[@]}"', { "variable ALL": ["/tmp/a", "/etc"] }, "block"],
  ["bash", "rm -rf $ALL", { "variable ALL": ["/tmp/a", "/etc"] }, "allow"],
  ["bash", "rm -rf $BOTH", { "variable BOTH": "/tmp/a /etc" }, "block"],
  ["zsh", "rm -rf $BOTH", { "variable BOTH": "/tmp/a /etc" }, "allow"],
  ["zsh", "rm -rf $BOTH", { "variable BOTH": "/tmp/a /etc", "shell splits-words": "yes" }, "block"],
  ["zsh", "rm -rf $ALL", { "variable ALL": ["/tmp/a", "/etc"] }, "block"],
  ["zsh", "rm -rf $D", { "variable D": "HOME/my docs" }, "ask"],
  ["zsh", "rm -rf $D:t", { "variable D": "/etc" }, "ask"],
  ["fish", "rm -rf $D", { "variable D": "HOME/my docs" }, "ask"],
  ["fish", "rm -rf $ALL/etc", { "variable ALL": ["/", "/tmp/a"] }, "block"],
  ["fish", "rm -rf $ALL/node_modules", { "variable ALL": ["HOME", "/tmp/a"] }, "allow"],
  ["fish", "rm -rf $ALL[1]", { "variable ALL": ["/tmp/a", "/etc"] }, "allow"],
  ["fish", "rm -rf $ALL[2]", { "variable ALL": ["/tmp/a", "/etc"] }, "block"],
  ["fish", 'rm -rf "$D"/*', { "unset D": "" }, "block"],
  ["fish", "set D /etc; rm -rf $D", { "unset D": "" }, "block"],
  ["fish", "set -l D /tmp/a /etc; and rm -rf $D", {}, "block"],
  ["fish", "set D /tmp/a; set -a D /etc; rm -rf $D", {}, "block"],
  ["fish", "set D /tmp/a; rm -rf $D/*", { "variable D": "/etc" }, "allow"],
  ["fish", "set -gx AWS_PROFILE prod; aws ec2 stop-instances --instance-ids i-1", {}, "ask"],
  ["fish", "for d in /tmp/a /etc\n  rm -rf $d\nend", {}, "block"],
  ["fish", "if a # note\nand b; c; else if d; else; rm -rf /etc; end", {}, "block"],
  ["fish", "switch (a)\ncase 'b*'\n begin; rm -rf /etc; end\nend", {}, "block"],
  ["fish", "echo 'it\\'s'; rm -rf /etc", {}, "block"],
  ["fish", 'echo "`rm -rf /etc`" and end', {}, "allow"],

  ["bash", "zap /etc", { "function zap": 'zap () \n{ \n    rm -rf "$1"\n}' }, "block"],
  ["bash", "zap build", { "function zap": 'zap () \n{ \n    rm -rf "$1"\n}' }, "allow"],
  ["bash", "echo zap", { "function zap": "zap () { rm -rf /etc; }" }, "allow"],
  ["bash", "a", { "function a": "a () { b; }", "function b": "b () { rm -rf $D; }", "variable D": "/etc" }, "block"],
  ["bash", "tool list", LONG, "allow"],
  ["bash", "tool wipe", LONG, "block"],
  ["zsh", "zap ~/'my docs'", { "function zap": "zap() {\n\trm -rf $1\n}" }, "ask"],
  ["zsh", "echo zap", { "function zap": "zap() {\n\tif ) {\n\trm -rf /etc\n}" }, "allow"],
  ["fish", "zap a /etc", { "function zap": "function zap --description 'a; b'\n rm -rf $argv\nend" }, "block"],
  ["fish", "zap /etc a", { "function zap": "function zap --argument x y\n rm -rf $y\nend" }, "allow"],
  ["fish", "zap a /etc", { "function zap": "function zap --argument x y\n rm -rf $y\nend" }, "block"],
])("in %s, %j with %j gets %s", async (shell, typed, told, verdict) => {
  expect((await judged(shell, typed, told)).verdict).toBe(verdict);
});

test.each([
  ["a; or not b", "a || ! b"],
  ["cd x; and b", "cd x && b"],
  ["for x in a; b $x; end", "for x in a; do :; b $x; done"],
  ["while a\nand b\nc\nend | d", "while a && b; do :\nc\ndone | d"],
  ["if a ||\nbegin; b | not c; end; d; end", "if a || { :; b |  c; }; then :; d; fi"],
  ["a (b) $(c) '(d)' &| e", "a $(b) $(c) '(d)' | e"],
  ["set x (a | b) 2>e; set -q x; set -e x", "x=($(a | b) )2>e; : set -q x; unset x "],
])("fish's %j is read as %j", (typed, command) => expect(lineOf(requestOf(typed), "fish").command).toBe(command));

test.each([
  "for r in a; git push --force $r topic; end",
  "if test -d (pwd)/.git # here\n  git push --force origin topic\nelse\n  echo 'it\\'s not'\nend",
  "set r origin; and begin; git push --force $r topic; end",
])("in fish, the suggestion for %j changes only the command", async (typed) => {
  expect((await judged("fish", typed)).suggestion).toBe(typed.replace("--force", "--force-with-lease"));
});

test("in fish, a preview does not cut a loop in two", async () => {
  const { verdict, suggestion } = await judged("fish", "for d in a; rsync -a --delete $d/ ~/; and rm -rf $d; end");
  expect([verdict, suggestion]).toEqual(["ask", undefined]);
});

test.each<Told>([{ "variable TOKEN": "hunter2" }, { "variable TOKEN": ["hunter2", "x"] }])(
  "a secret value is not shown: %j",
  async (told) => {
    const { verdict, message, analysis } = await judged("zsh", "rm -rf ~/$TOKEN/*", told);
    expect(verdict).toBe("ask");
    expect(message + analysis.line).not.toContain("hunter2");
  },
);

test("a wrapper of cd does not shut the way out", async () => {
  const { judge, project } = situation({ home: { ".config/secondlook/policy.toml": "kill_switch = true" } });
  const line = lineOf(requestOf("cd ..", { "function cd": 'cd () { builtin cd "$@"; jumper add; }' }), "bash");
  expect((await judge({ ...line, cwd: project }, { audience: "shell" })).verdict).toBe("allow");
});

test("text wraps between words, and only what could steer the terminal is spelled out", () => {
  expect(rowsOf("Deletes café.ts and a-very-long-name-of-a-file.txt \u202e\x1b now\nNext", 24)).toEqual([
    "Deletes café.ts and",
    "a-very-long-name-of-a-file.txt",
    "\\u{202e}\\u{1b} now",
    "Next",
  ]);
});
