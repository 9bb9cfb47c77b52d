import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { guarded } from "../support/guard.ts";

describe("the deny list", () => {
  const user = 'deny = ["sudo", "git push", "tar -xf", "dd if=/dev/zero"]';
  test.each([
    ["/usr/bin/sudo ls --help", "block mode.deny"],
    ["echo $(env sudo ls)", "block mode.deny"],
    ["git -C app push origin", "block mode.deny"],
    ["tar -f a.tar -x", "block mode.deny"],
    ["dd of=blank if=/dev/zero count=1", "block mode.deny"],
    ["$TOOL ls", "ask mode.unreadable"],
    ["echo sudo", "allow"],
    ["git commit -m push", "allow"],
    ["tar -tf a.tar", "allow"],
  ])("%s: %s", async (line, expected) => expect(await guarded({ user }).outcome(line)).toBe(expected));
});

describe("the allow-only list", () => {
  const user = 'allow_only = ["git", "npm test", "ls", "./build.sh"]';
  test.each([
    ["git status && CI=1 npm test -- a", "allow"],
    ["cd src && ./build.sh", "allow"],
    ["git reset --hard", "ask git.reset-hard"],
    ["npm install", "block mode.allow-only"],
    ["ls $(touch x)", "block mode.allow-only"],
    ["./ls", "block mode.allow-only"],
    ["PATH=. ls", "block mode.allow-only"],
    ["for PATH in .; do ls; done", "block mode.allow-only"],
    ["ls 'open", "block mode.unreadable"],
  ])("%s: %s", async (line, expected) => expect(await guarded({ user }).outcome(line)).toBe(expected));

  test.each(["ls", "cd src", "> file", "a=1"])("when empty, it blocks an agent's %s", async (line) => {
    expect(await guarded({ user: "allow_only = []" }, { audience: "agent" }).outcome(line)).toBe(
      "block mode.allow-only",
    );
  });
});

describe("the sandbox", () => {
  function setUp() {
    const box = guarded({ user: 'sandbox = "~/project"' });
    box.write("src/a.txt", "");
    box.write(`${box.home}/other/secret`, "");
    symlinkSync(`${box.home}/other`, `${box.project}/src/link`);
    symlinkSync(`${box.home}/not-yet`, `${box.project}/src/dangling`);
    return box;
  }

  test.each([
    "cat src/a.txt ~/project/src/../b 2>/dev/null",
    "cd src && cat ../b",
    "env /bin/ls *.txt",
    "echo /etc/passwd $USER",
    "sed -n '/^x/p' src/a.txt | grep /api/v1",
    "find . -name '*.txt' -exec wc -l {} +",
    "curl https://example.com/a/b",
    "git diff main..topic",
    "cut -d/ -f1 src/a.txt | cut -d / --output-delimiter=/ -f1",
    "tr / _ < src/a.txt | tr -d /",
    "sort -t/ -k2 src/a.txt | paste -sd/ | column -ts /",
    "awk -F/ '/etc/ {print $2}' src/a.txt",
    "sed /etc/d src/a.txt | sed -e /usr/d",
    "grep /usr/bin src/a.txt | grep -v -e / | grep -c ..",
    "perl -ne '/etc/ && print' src/a.txt",
    "jq --arg root / .. src/a.txt",
    "basename /usr/bin/env; expr 6 / 2",
    "find . -path '/etc/*' -printf /%p",
    "git log --grep=/api -S /etc",
  ])("allows %s", async (line) => expect(await setUp().outcome(line)).toBe("allow"));

  test.each([
    "cat /etc/passwd",
    "grep root /etc/passwd",
    "grep -r x /",
    "cut -d/ -f1 /etc/passwd",
    "tr / _ < /etc/passwd",
    "sort -t/ -o/etc/x src/a.txt",
    "awk -F/ -f /etc/x",
    "sed -f /etc/x src/a.txt",
    "sed 'w /etc/x' src/a.txt",
    "grep --reg=root /etc/passwd",
    "grep --exclude-from /etc/passwd x",
    "grep $WORDS src/a.txt",
    "rg --files /etc",
    "jq -f /etc/x",
    "cat $(dirname /etc/passwd)/hosts",
    "cat ../other/secret",
    "cat ~/project-two/x",
    "cat src/link/secret",
    "cat src/link/../other/secret",
    "cat src/*/secret",
    "cat < ../x",
    "echo a > src/dangling",
    "echo /etc/*",
    "cd ..",
    "cd",
    "cd -",
    "cd src/link",
    "cd missing; cat ../x",
    "cat $FILE",
    "make --directory=/srv",
    "make -C/srv",
    "dd if=../x",
    "curl file:///etc/passwd",
    "../other/run",
    "echo /etc/passwd | xargs cat",
    "sh -c 'cat /etc/passwd'",
    "python3 -c \"open('/srv/x', 'w')\"",
  ])("refuses %s", async (line) => expect(await setUp().outcome(line)).toBe("block mode.sandbox"));

  test("from outside it, a person can only go in or leave", async () => {
    const { outcome, home } = setUp();
    expect(await outcome("ls", { cwd: home })).toBe("block mode.sandbox");
    for (const line of ["cd project", "cd project && ls", "exit"])
      expect(await outcome(line, { cwd: home }), line).toBe("allow");
    expect(await outcome("cd ~/project", { cwd: "" })).toBe("allow");
  });
});

test("the order is kill switch, deny list, allow-only, sandbox, rules", async () => {
  const modes = ["kill_switch = true", 'deny = ["git"]', 'allow_only = ["ls"]', 'sandbox = "~/project"', ""];
  const outcomes = modes.map((_, from) =>
    guarded({ user: modes.slice(from).join("\n") }).outcome("git -C .. reset --hard"),
  );
  expect(await Promise.all(outcomes)).toEqual([
    "block mode.kill-switch",
    "block mode.deny",
    "block mode.allow-only",
    "block mode.sandbox",
    "ask git.reset-hard",
  ]);
});

test.each(["echo 'open", "$(cat name) x", `echo ${"{a,b}".repeat(20)}`])(
  "strict refuses what it cannot analyse: %s",
  async (line) => {
    expect(await guarded({}, { profile: "strict" }).outcome(line)).toBe("block mode.unreadable");
  },
);

describe.each([
  "kill_switch = true",
  "allow_only = []",
  'profile = "read-only"',
  'deny = ["cd", "exit", "clear", "secondlook", "nano", "rm", "sudo"]',
])("%s locks nobody out", (mode) => {
  const repairs = [
    "secondlook uninstall",
    "sudo secondlook uninstall --system",
    "nano ~/.config/secondlook/policy.toml",
    "rm .secondlook.toml",
  ];

  test.each(["cd ..", "exit", "clear", "secondlook doctor"])("%s passes, even under a lock", async (line) => {
    expect(await guarded({ system: `locked = true\n${mode}` }, { audience: "terminal" }).outcome(line)).toBe("allow");
  });

  test.each(repairs)("%s asks, unless the policy is locked or an agent types it", async (line) => {
    expect((await guarded({ user: mode }).judge(line)).verdict).toBe("ask");
    expect((await guarded({ system: `locked = true\n${mode}` }).judge(line)).verdict).toBe("block");
    expect((await guarded({ user: mode }, { audience: "agent" }).judge(line)).verdict).toBe("block");
  });

  test.each([
    "cd $(rm x)",
    "exit; rm x",
    "secondlook log; rm x",
    "rm x .secondlook.toml",
    "clear(){ clear|clear& };clear",
  ])("%s is no way out", async (line) => expect((await guarded({ user: mode }).judge(line)).verdict).toBe("block"));
});

test("the sandbox gives its verdict on a very long path, and on a loop of links", async () => {
  const { outcome, project } = guarded({ user: 'sandbox = "~/project"' });
  symlinkSync("loop/x", `${project}/loop`);
  expect(await outcome(`cat loop ${"a/".repeat(200_000)}`)).toBe("allow");
  expect(await outcome(`cat ${"a/".repeat(100_000)}${"../".repeat(100_001)}x`)).toBe("block mode.sandbox");
});

test("a sandbox takes a commit message for text, and a message file for a path", async () => {
  const { outcome } = guarded({ user: 'sandbox = "~/project"' });
  expect(await outcome('git commit -am "/api/users: fix ../ in links"')).toBe("allow");
  expect(await outcome("git commit -F /srv/message")).toBe("block mode.sandbox");
  expect(await outcome('git commit -m "$(cat /srv/message)"')).toBe("block mode.sandbox");
});
