import { expect, test } from "vitest";
import { situation } from "../../support/situations.ts";

// The recipes are data: no tool runs them.

const DANGER = "git push --force origin main";
const RISKY = "ask script.risky-command";
const LIMIT = "ask input.limit";

const times = (count: number, line: (at: number) => string) => Array.from({ length: count }, (_, at) => line(at));
const lines = (count: number, line: (at: number) => string) => `${times(count, line).join("\n")}\n`;
const files = (count: number, entry: (at: number) => [string, string]) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => entry(at)));
const taskfile = (text: string) => ({ "Taskfile.yml": `version: '3'\n${text}` });

/** Each is given the command that stands behind all the padding. */
const LARGE: Record<string, [line: string, (command: string) => Record<string, string>]> = {
  includes: [
    "make go",
    (command) => ({
      ...files(60, (at) => [`mk/${at}.mk`, at < 59 ? `A${at} = 1\n` : `go:\n\t${command}\n`]),
      Makefile: lines(60, (at) => `include mk/${at}.mk`),
    }),
  ],
  "included by a pattern": [
    "make go",
    (command) => ({ Makefile: "include $(wildcard mk/*.mk)\n", "mk/a.mk": `go:\n\t${command}\n` }),
  ],
  prerequisites: [
    "make",
    (command) => ({
      Makefile: `all: ${times(600, (at) => `t${at}`).join(" ")} go\n${lines(600, (at) => `t${at}:\n\techo ${at}`)}go:\n\t${command}\n`,
    }),
  ],
  "a large variable": ["make", (command) => ({ Makefile: `A := ${"a.c ".repeat(100_000)}\nall:\n\t${command}\n` })],
  "a chain of variables": [
    "make",
    (command) => ({ Makefile: `${lines(100, (at) => `V${at} = $(V${at + 1})`)}V100 = ${command}\nall:\n\t$(V0)\n` }),
  ],
  ".RECIPEPREFIX": ["make", (command) => ({ Makefile: `.RECIPEPREFIX = >\nall:\n> ${command}\n` })],
  "a pattern rule": ["make ship-eu", (command) => ({ Makefile: `ship-%:\n\t${command}\n` })],
  "behind a built file": ["make", (command) => ({ Makefile: `all: app.bin\napp.bin: go\ngo:\n\t${command}\n` })],
  "a dry run's +": ["make -n", (command) => ({ Makefile: `all:\n\t@+${command}\n` })],
  "a dry run's $(MAKE)": ["make -n", (command) => ({ Makefile: `all:\n\t${command} && $(MAKE) b\nb:\n\t${DANGER}\n` })],
  "a dry run's $(shell)": ["make -n", (command) => ({ Makefile: `A := $(shell ${command})\nall:\n` })],
  "just's dependencies": [
    "just",
    (command) => ({
      justfile: `all: ${times(400, (at) => `t${at}`).join(" ")} go\n${lines(400, (at) => `t${at}:\n  echo`)}go:\n  ${command}\n`,
    }),
  ],
  "just's modules": ["just db::go", (command) => ({ justfile: "mod db\n", "db.just": `go:\n  ${command}\n` })],
  "just --set": ["just --set a b -v go", (command) => ({ justfile: `a := "x"\ngo:\n  ${command} {{a}}\n` })],
  tasks: [
    "task",
    (command) =>
      taskfile(
        `tasks:\n  default: {deps: [${times(300, (at) => `t${at}`)}, go]}\n${lines(300, (at) => `  t${at}: echo`)}  go: ${command}\n`,
      ),
  ],
  "a dry run's status": [
    "task --dry",
    (command) => taskfile(`tasks:\n  default: {status: [${command}], cmds: [${DANGER}]}\n`),
  ],
  "Composer's scripts": [
    "composer go",
    (command) => ({ "composer.json": JSON.stringify({ scripts: { go: ["@php -v", "@b"], b: command } }) }),
  ],
  "a long script": [
    "sh a.sh",
    (command) => ({ "a.sh": `${"echo a\n".repeat(50_000)}if true; then\n  ${command}\nfi\n` }),
  ],
  "many options": [
    `sh a.sh ${"-a ".repeat(30)}--go`,
    (command) => ({ "a.sh": `while [ $# -gt 0 ]; do case "$1" in --go) ${command};; esac; shift; done\n` }),
  ],
  "a long program": [
    "python3 a.py",
    (command) => ({ "a.py": `import os\n${"x = 1\n".repeat(60_000)}os.system("${command}")\n` }),
  ],
};

test.each(Object.entries(LARGE))("%s: what is ordinary passes, and the rest is seen", async (_, [line, filesWith]) => {
  const { outcome, write } = situation();
  for (const [command, expected] of [
    ["ls", "allow"],
    [DANGER, RISKY],
  ]) {
    for (const [path, text] of Object.entries(filesWith(command))) write(path, text);
    expect(await outcome(line)).toBe(expected);
  }
});

const doubling = (first: string, next: (at: number) => string) => first + lines(60, next);

test.each([
  ["make", { Makefile: `${doubling("V0 := xx\n", (at) => `V${at + 1} := $(V${at})$(V${at})`)}all:\n\t${DANGER}\n` }],
  ["make", { Makefile: `A := ${"a ".repeat(50_000)}\nall:\n\techo $(addprefix $(A),$(A))\n` }],
  ["just", { justfile: `${doubling('v0 := "xx"\n', (at) => `v${at + 1} := v${at} + v${at}`)}go:\n  echo {{v60}}\n` }],
  [
    "task",
    taskfile(
      `${doubling("vars:\n  V0: xx\n", (at) => `  V${at + 1}: '{{.V${at}}}{{.V${at}}}'`)}tasks: {default: ls}\n`,
    ),
  ],
  ["sh a.sh", { "a.sh": `${doubling("f0() { ls; }\n", (at) => `f${at + 1}() { f${at}; f${at}; }`)}f25\n` }],
  ["sh 0.sh", files(20, (at) => [`${at}.sh`, `sh ${at + 1}.sh\n`])],
])("%s asks at a limit (%#)", async (line, files) => expect(await situation({ files }).outcome(line)).toBe(LIMIT));

test("nested aliases in a Taskfile are never spelled out", async () => {
  const aliases = doubling("a0: &a0 [x, x]\n", (at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`);
  const files = taskfile(`${aliases}tasks:\n  default: {dir: *a60, deps: [*a60], cmds: [${DANGER}]}\n`);
  expect(await situation({ files }).outcome("task")).toBe(RISKY);
});

test("every number of a range or a counting loop is a file that may go", async () => {
  const { judge } = situation({ files: { "a150.txt": "only copy\n" } });
  for (const line of ["rm a{1..300}.txt", "rm a{1..3000}.txt", "for n in 1 150; do rm a$n.txt; done"])
    expect.soft((await judge(line)).message, line).toMatch(/copy|a150/);
});
