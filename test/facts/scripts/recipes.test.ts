import { describe, expect, test } from "vitest";
import { situation } from "../../support/situations.ts";

// The recipes are data: no tool runs them.

/** A project with these files, whose user has documents. */
const project = (committed: Record<string, string>, more = {}) =>
  situation({ committed, home: { "Documents/thesis.tex": "only copy\n" }, ...more });

async function expectVerdicts({ judge }, verdicts: Record<string, string>) {
  for (const [line, verdict] of Object.entries(verdicts)) expect.soft((await judge(line)).verdict, line).toBe(verdict);
}

describe("make", () => {
  const Makefile = `
include settings.mk
OUT := dist
DOCS = $(HOME)/$(NAME)
.PHONY: all clean nuke reset push

all: main.o
\t$(CC) -o app main.o
main.o: main.c
\tterraform destroy
clean: ; $(RM) -r $(OUT) $(addprefix $(OUT)-,a b)
nuke:
\t@echo going
\t-rm -rf \\
\t  $(DOCS)
reset: clean nuke
again:
\t$(MAKE) -C sub down
push: FLAGS = --force
push:
\tgit push $(FLAGS) origin main
maybe:
ifeq ($(MODE),hard)
\tterraform destroy
else ifdef SOFT
\t@true
endif
define wipe
\trm -rf $(HOME)/$(1)
endef
called:
\t$(call wipe,Documents)
unknown:
\trm -rf $(shell cat where.txt)
`;
  const files = {
    Makefile,
    "settings.mk": "NAME ?= Documents # where they are\n",
    "sub/Makefile": "down:\n\tterraform destroy\n",
  };

  test("follows variables, prerequisites, conditionals and other Makefiles", () =>
    expectVerdicts(project(files), {
      make: "allow",
      "make -j 4 clean": "allow",
      "make nuke": "ask",
      "make -n nuke": "allow",
      "make nuke DOCS=dist": "allow",
      "make clean OUT=$HOME": "block",
      "make reset": "ask",
      "make again": "ask",
      "make -C sub": "ask",
      "make -f sub/Makefile down": "ask",
      "make push": "ask",
      "make maybe": "allow",
      "make maybe MODE=hard": "ask",
      "MODE=hard make maybe": "ask",
      "make called": "ask",
      "make unknown": "allow",
      "ssh example.com make nuke": "allow",
    }));

  test("quotes the command and its file", async () => {
    const { message, findings } = await project(files).judge("make again");
    expect(message).toContain(`Makefile's "down" runs: terraform destroy`);
    expect(findings[0].rule).toBe("script.risky-command");
  });

  test("reads a Makefile as Windows saves it", () =>
    expectVerdicts(project({ ...files, Makefile: `\uFEFF${Makefile.trim().replaceAll("\n", "\r\n")}` }), {
      "make nuke": "ask",
    }));

  test("leaves out a recipe whose file is already there", () =>
    expectVerdicts(project({ Makefile: "run: state\nstate:\n\tterraform destroy\n", state: "" }), {
      "make run": "allow",
    }));

  test.each([
    "A = $(A)$(A)\nall:\n\techo $(A)\n",
    "all: all\n\t$(MAKE)\n",
    "include Makefile\n",
    "all:\n\techo $(",
    "endif\nelse\n",
  ])("comes to an end on %j", (text) => expectVerdicts(project({ Makefile: text }), { make: "allow" }));
});

test("just", () => {
  const justfile = `
set dotenv-load
docs := home_directory() / "Documents"
alias n := nuke

build:
    cargo build

# Starts again.
nuke: build
    @rm -rf {{docs}}

remove folder="dist":
    rm -rf {{ folder }}

both: (remove "~/Documents")

[windows]
tidy:
    terraform destroy

script:
    #!/usr/bin/env bash
    cd ~
    rm -rf Documents
`;
  return expectVerdicts(project({ justfile, "src/a.rs": "" }), {
    just: "allow",
    "just nuke": "ask",
    "just n": "ask",
    "cd src && just build nuke": "ask",
    "just --dry-run nuke": "allow",
    "just docs=dist nuke": "allow",
    "just remove": "allow",
    "just remove ~/Documents": "ask",
    "just both": "ask",
    "just tidy": "allow",
    "just script": "ask",
  });
});

test("task", () => {
  const taskfile = `
version: "3"
includes:
  db: ./db
vars:
  OUT: dist
tasks:
  default: go build
  clean:
    cmds:
      - rm -rf {{.OUT}}
  nuke:
    aliases: [n]
    cmds:
      - task: clean
        vars: { OUT: ~/Documents }
  fresh:
    deps: ["db:drop"]
  push: git push {{.CLI_ARGS}}
`;
  const files = {
    "Taskfile.yml": taskfile,
    "db/Taskfile.yml": "tasks:\n  drop:\n    cmd: dropdb shop\n",
    "bad/Taskfile.yml": "a: [",
  };
  return expectVerdicts(project(files), {
    task: "allow",
    "task clean": "allow",
    "task clean OUT=~/Documents": "ask",
    "task n": "ask",
    "task --dry nuke": "allow",
    "task fresh": "ask",
    "task push": "allow",
    "task push -- --force": "ask",
    "task -d bad nuke": "allow",
  });
});

test("package scripts", async () => {
  const scripts = { nuke: "rm -rf ~", build: "tsc", pretest: "terraform destroy", test: "vitest", add: "rm -rf ~" };
  const more = { push: "git push", again: "npm run nuke", all: "run-s build nu*" };
  const text = JSON.stringify({ scripts: { ...scripts, ...more } }, null, 2);
  const box = project({
    "src/a.ts": "",
    "app/package.json": '{"scripts":{"nuke":"true"}}',
    "package.json": `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  });
  await expectVerdicts(box, {
    "npm run nuke": "block",
    "npm run-script --silent nuke": "block",
    "pnpm nuke": "block",
    "pnpm -w nuke": "block",
    "yarn run nuke": "block",
    "bun run nuke": "block",
    "node --run nuke": "block",
    "cd src && yarn nuke": "block",
    "cd app && npm --prefix .. run nuke": "block",
    "npm run again": "block",
    "npm run all": "block",
    "npm run push -- --force": "ask",
    "yarn push --force": "ask",
    "npm run push --force": "allow",
    "npm run build": "allow",
    "npm run": "allow",
    "npm nuke": "allow",
    "npm run constructor": "allow",
    "npm test --ignore-scripts": "allow",
    "bun test": "allow",
    "yarn add left-pad": "allow",
    "pnpm -C app nuke": "allow",
    "npm run nuke -w app": "allow",
    "ssh example.com npm run nuke": "allow",
  });
  expect((await box.judge("npm test")).message).toContain(`package.json's "pretest" runs: terraform destroy`);
});

test.each(["", "{", "null", '{"scripts":7}', '{"scripts":{"a":[]}}'])("a package.json of %j is passed over", (text) =>
  expectVerdicts(project({ "package.json": text }), { "npm run a": "allow" }),
);
