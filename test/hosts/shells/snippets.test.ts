// Types into the real shells. Every line here is harmless: the policy flags `touch` and `mkdir`.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { findProgram } from "../../../src/base/os/programs.ts";
import { handlerPath } from "../../../src/setup/executables.ts";
import { sandbox } from "../../support/sandbox.ts";
import { guardShell, QUESTION, SHELLS } from "./guarded-shell.ts";
import { terminalSession } from "./terminal-session.ts";

const [CTRL_C, CTRL_U] = ["\x03", "\x15"];
const paste = (text: string) => `\x1b[200~${text}\x1b[201~`;
// A version manager's shim would not find its Python from the sandbox's home.
const python = findProgram("python3", process.env)
  ? execFileSync("python3", ["-c", "import sys; print(sys.executable, end='')"], { encoding: "utf8" })
  : undefined;

for (const [name, shell] of Object.entries(SHELLS)) {
  const program = findProgram(name, process.env);
  const isMissing = !program || !python;
  if (isMissing) process.stderr.write(`Skipping the ${name} tests: ${program ? "python3" : name} is not installed.\n`);

  async function open(options = {}) {
    const box = sandbox();
    await guardShell(box, name, options);
    const session = terminalSession(python, [program, ...shell.argv], box.project, box.env);
    await session.type("", /\[1\]> /);
    /** Clears the editor and runs a command: whatever was going to run has then run. */
    const settle = () => session.type(`${CTRL_U}echo settled-$n\r`, /settled-\d/);
    /** zsh holds back a Ctrl-C that comes while it draws a prompt, and some shells print nothing in answer to one. */
    async function interrupt() {
      await sleep(500);
      await session.type(CTRL_C, /^/);
      await sleep(1000);
    }
    return { ...session, box, settle, interrupt, made: (file: string) => existsSync(join(box.project, file)) };
  }

  /** Puts a script in the handler's place. */
  const standIn = (script: string) => (snippet: string, box) =>
    snippet.replace(handlerPath("rules"), box.write(`${box.base}/stand-in`, `#!/bin/sh\n${script}\n`, 0o755));

  describe.skipIf(isMissing)(name, { timeout: 40_000 }, () => {
    test("an everyday line runs in silence, and leaves the shell's state alone", async () => {
      const { type } = await open();
      expect(await type("false last-word\r", /\[2\]> /)).not.toMatch(/secondlook/);
      const state = name === "fish" ? "$status:last-word" : "$?:$_";
      await type(`echo "<${state}>"\r`, /<1:last-word>/);
    });

    test.each([
      ["Enter", "\r"],
      ["Ctrl-J", "\n"],
    ])("%s asks, and r runs the line", async (_, key) => {
      const { type, made } = await open({ edit: (snippet: string) => `${snippet}\n${snippet}` });
      expect(await type(` echo a | touch one${key}`, QUESTION)).toMatch(/Makes a file.*\[r\] run/s);
      expect(made("one")).toBe(false);
      await type("r", /\[2\]> /);
      expect(made("one")).toBe(true);
    });

    test("a job that ends during a question draws no prompt below it", async () => {
      const { type, raw, box } = await open();
      await type("sh -c 'until [ -e finish ]; do sleep 0.1; done' &\r", /\[2\]> /);
      await type("touch one\r", QUESTION);
      box.write(`${box.project}/finish`, "");
      await sleep(1000);
      expect(raw().split(QUESTION).at(-1)).not.toContain("]> ");
      await type("r", /\[3\]> /);
    });

    test.each([
      ["c", "c"],
      ["Ctrl-C", CTRL_C],
      ["Enter", "\r"],
      ["an arrow key", "\x1b[A"],
    ])("%s cancels the whole line, and leaves it in the editor", async (_, key) => {
      const { type, made, settle } = await open();
      await type("true\r", /\[2\]> /);
      await type("echo > first; touch one\r", QUESTION);
      await type(key, /\[2\]> .*touch one/s);
      await settle();
      expect([made("first"), made("one")]).toEqual([false, false]);
    });

    test("closing the terminal at a question runs nothing", async () => {
      const { type, made, hangUp } = await open();
      await type("echo > first; touch one\r", QUESTION);
      await hangUp();
      expect([made("first"), made("one")]).toEqual([false, false]);
    });

    test("an answer counts however late it is", async () => {
      const edit = (snippet: string) => snippet.replace(/(--timeout'? '?)25/, "$12");
      const { type, made, settle } = await open({ edit });
      await type("touch one\r", QUESTION);
      await sleep(2000);
      expect(await type("c", /\[1\]> /)).not.toMatch(/not checked/i);
      await settle();
      expect(made("one")).toBe(false);
    });

    test("a key typed ahead is no answer", async () => {
      const wait = "echo working >&2; until test -e go; do sleep 0.05; done; sleep 0.3";
      const { type, made, settle, box } = await open({ edit: standIn(`${wait}; exec ${handlerPath("rules")} "$@"`) });
      await type("touch one\r", /working/);
      await Promise.all([type("r", QUESTION), box.write("go", "")]);
      await type("c", /\[1\]> /);
      await settle();
      expect(made("one")).toBe(false);
    });

    test("a block offers no way to run", async () => {
      const { type, made, settle } = await open();
      expect(await type("mkdir one\r", /Makes a folder.*\[1\]> /s)).not.toMatch(/\[r\]/);
      await settle();
      expect(made("one")).toBe(false);
    });

    test("s puts the suggestion in the editor as text", async () => {
      const { type, box, made } = await open();
      const line = "git push --force no-such-remote '$(echo>one)%s\\n'";
      // Were the line to run, it would meet no repository.
      expect(existsSync(join(box.project, ".git"))).toBe(false);
      await type(`${line}\r`, /\[s\] use the suggestion.*cancel/);
      await type("s", /\[1\]> .*--force-with-lease no-such-remote '\$\(echo>one\)%s\\n'/s);
      expect(made("one")).toBe(false);
    });

    test("a typed command of several lines asks once", async () => {
      const { type, made } = await open();
      const riskyLine = name === "fish" ? "end" : "touch $name";
      for (const line of shell.loop) {
        const next = line === shell.loop.at(-1) ? /\[2\]> / : name === "fish" ? /\n/ : /\n.*more> /s;
        if (line === riskyLine) await type(`${line}\r`, QUESTION);
        await type(line === riskyLine ? "r" : `${line}\r`, next);
      }
      expect(made("one")).toBe(true);
    });

    test("a continuation line is judged with the lines before it", async () => {
      const { type, made } = await open();
      await type("tou\\\r", name === "fish" ? /\n/ : /more> /);
      await type("ch one\r", QUESTION);
      expect(made("one")).toBe(false);
    });

    test("an abandoned quote does not hide the next command", async () => {
      const { type, interrupt } = await open();
      await type("echo 'open\r", name === "fish" ? /\n/ : /more> /);
      await interrupt();
      await type("touch one\r", QUESTION);
    });

    test("no line of a cancelled paste runs", async () => {
      const { type, made } = await open();
      await type(paste("echo > first\ntouch one\necho > last"), /last/);
      await type("\r", QUESTION);
      await type("c", /\[1\]> /);
      expect(["first", "one", "last"].filter(made)).toEqual([]);
    });

    test("vi mode is guarded", async () => {
      const { type, made } = await open({ after: shell.vi });
      await type("touch one\r", QUESTION);
      await type("r", /\[2\]> /);
      expect(made("one")).toBe(true);
    });

    test("Enter in vi's command mode is guarded, and the next line starts in insert mode", async () => {
      const { type } = await open({ after: shell.vi });
      await type("touch one\x1b", /one/);
      await sleep(700);
      await type("\r", QUESTION);
      await type("r", /\[2\]> /);
      await type("echo n:$n\r", /n:2/);
    });

    test("the kill switch leaves a way out", async () => {
      const { type, box } = await open();
      box.write(`${box.home}/.config/secondlook/policy.toml`, "kill_switch = true");
      await type("true\r", /Blocked by secondlook.*\[1\]> /s);
      await type(`${CTRL_U}cd .\r`, /\[2\]> /);
    });

    test("an alias is judged as what it stands for", async () => {
      const { type } = await open({ after: "alias make-one='touch one'" });
      await type("true && make-one\r", QUESTION);
    });

    test("a stands for always, in this folder", async () => {
      const { type, made, box } = await open();
      await type("git push --force no-such-remote; echo > one\r", /\[a\] always, in this folder/);
      await type("a", /always run in this folder.*\[2\]> /s);
      expect(made("one")).toBe(true);
      expect(readFileSync(`${box.home}/.config/secondlook/policy.toml`, "utf8")).toContain(box.project);
      expect(await type("git push --force no-such-remote; echo > one\r", /\[3\]> |cancel/)).not.toMatch(QUESTION);
    });

    test("a question wraps between words", async () => {
      const { type } = await open({ after: "stty cols 30" });
      await type("true\r", /\[2\]> /);
      const rows = (await type("git push --force no-such-remote\r", QUESTION)).split("asks about:")[1].split(/\r+\n/);
      expect(rows.filter((row) => row.trimEnd().length >= 30)).toEqual([]);
    });

    test("variables, functions and aliases are followed through each other", async () => {
      const posix = 'line=touch; inner() { $line "$1"; }; outer() { inner one; }; alias first=second second=outer';
      const fish = "set line touch; function inner; $line $argv; end; function outer; inner one; end; abbr first outer";
      const { type } = await open({ after: name === "fish" ? fish : posix });
      expect(await type("echo outer\r", /\[2\]> /)).not.toMatch(QUESTION);
      await type("first\r", QUESTION);
    });

    test("a variable that is set at the prompt counts, and an exported one chooses the target", async () => {
      const { type } = await open();
      const settings =
        name === "fish" ? "set -l T touch; set -x PGHOST prod.invalid" : "T=touch; export PGHOST=prod.invalid";
      await type(`${settings}\r`, /\[2\]> /);
      await type("$T one\r", QUESTION);
      await type("c", /\[2\]> /);
      expect(await type(`${CTRL_U}false && psql -c 'DELETE FROM t WHERE id = 1'\r`, QUESTION)).toContain(
        "On prod.invalid",
      );
    });

    test("nothing is evaluated, and no value is among the handler's arguments", async () => {
      const after = {
        bash: "V='$(echo>one)hunter2'; declare -n R='a[$(echo>one)]'; f() { echo>one; }",
        zsh: "V='$(echo>one)hunter2'; R='a[$(echo>one)]'; f() { echo>one; }",
        fish: "set V '$(echo>one)hunter2'; set R 'a[(echo>one)]'; function f; echo>one; end",
      }[name];
      const { type, made, box } = await open({
        after,
        edit: standIn('cat > input; echo "$@" > args; echo done >&2; exit 11'),
      });
      await type('f "$V" $R a[$(echo>one)]\r', /done/);
      const read = (file: string) => readFileSync(join(box.project, file), "utf8");
      expect(read("input")).toContain("variable V\0$(echo>one)hunter2\0");
      expect([read("args").includes("hunter2"), made("one")]).toEqual([false, false]);
    });

    test.runIf(name === "zsh")("a global alias is judged as what it stands for", async () => {
      const { type } = await open({ after: "alias -g T='| xargs touch'" });
      await type("echo one T\r", QUESTION);
    });

    test.runIf(name === "fish")("an abbreviation is judged as what it stands for", async () => {
      const { type } = await open({ after: "abbr --add t1 'touch one'" });
      await type("t1\r", QUESTION);
    });

    test.runIf(name === "fish")("an answer to `read` is not judged", async () => {
      const { type } = await open();
      await type("read --prompt-str=say(echo :) answer\r", /say:/);
      await type("touch one\r", /\[2\]> /);
      await type("touch one\r", QUESTION);
    });

    test.runIf(name !== "fish")("history references are expanded first", async () => {
      const { type } = await open();
      await type("echo touch\r", /\[2\]> /);
      await type("!$ one\r", /touch one.*\[c\] cancel/s);
    });

    test.runIf(name !== "fish")("Ctrl-O is guarded", async () => {
      const { type } = await open();
      await type("touch one\x0f", QUESTION);
    });

    test("Ctrl-C while the handler works is a veto", async () => {
      const { type, made, settle, interrupt } = await open({
        edit: standIn("grep -q one || exit 0; echo working >&2; sleep 30"),
      });
      await type("true\r", /\[2\]> /);
      await type("touch one\r", /working/);
      await interrupt();
      await settle();
      expect(made("one")).toBe(false);
    });

    test("a handler that has gone, as after an uninstall, is reported once", async () => {
      const { type, made, box } = await open({ edit: standIn("cat >/dev/null") });
      await type("true\r", /\[2\]> /);
      rmSync(`${box.base}/stand-in`);
      await type("touch one\r", /not checked.*\[3\]> /s);
      expect(await type("touch two\r", /\[4\]> /)).not.toMatch(/secondlook|stand-in/);
      expect([made("one"), made("two")]).toEqual([true, true]);
    });

    describe("looking again", () => {
      // It watches a line with the word "kept" in it. At the prompt it tells the pid, and the shell's children.
      const edit = standIn(`for last; do :; done
case "$*" in *--look-again*) echo "looked:$last:$PPID:$$:$(cat /proc/$PPID/task/*/children):" >&2; exit 3;; esac
if grep -q kept; then exit 20; fi`);

      test("happens once, only after a watched line, and leaves the shell's state and other hooks alone", async () => {
        const after = {
          zsh: 'seen() { echo "hook:$?" }; precmd_functions+=(seen)',
          bash: `PROMPT_COMMAND='echo "hook:$?"; '$PROMPT_COMMAND`,
          fish: 'function seen -e fish_prompt; echo "hook:$status"; end',
        }[name];
        const { type } = await open({ edit, after });
        const shown = await type("false kept\r", /looked.*\[2\]> /s);
        // The handler is the shell's only child.
        expect(shown).toMatch(/looked:(\d+):\1:(\d+):\2 :/);
        expect(shown).toContain("hook:1");
        const state = name === "fish" ? "$status:kept" : "$?:$_";
        await type(`echo "<${state}>"\r`, /<1:kept>.*\[3\]> /s);
        expect(await type("true\r", /\[4\]> /)).not.toContain("looked");
      });

      test("tells what a program took, with the name as text", async () => {
        const { type, box } = await open();
        box.write("Makefile", "");
        box.write("plan $(echo>one)\x1b]0;x\x07.md", "mine");
        // A program with no text to read.
        symlinkSync(findProgram("unlink", process.env), `${box.base}/tidy`);
        expect(await type(`${box.base}/tidy plan*\r`, /\[2\]> /)).toMatch(
          /1 unsaved file went.*plan \$\(echo>one\).*0;x/,
        );
        expect(existsSync(`${box.project}/one`)).toBe(false);
      });

      test("happens after Ctrl-C", async () => {
        const { type } = await open({ edit });
        await type("sh -c 'echo started-$1; sleep 30' kept now\r", /started-now/);
        await type(CTRL_C, /looked/);
      });

      test("waits for the last command of a paste", async () => {
        const { type } = await open({ edit });
        await type(paste("true kept\nprintf '%s-%s' last done"), /done/);
        await type("\r", /last-done.*looked/s);
      });
    });

    test.each([
      ["failing", standIn("exit 1")],
      ["crashing", standIn("kill -KILL $$")],
    ])("a %s handler does not lock the shell", async (_, edit) => {
      const { type, made } = await open({ edit });
      await type("touch one\r", /not checked.*\[2\]> /s);
      expect(made("one")).toBe(true);
    });

    test("the judge's verdict shows as text", async () => {
      const reply = { verdict: "ask", message: "Odd $(echo>one) `echo>one` %s \x1b]0;title\x07", suggestion: "" };
      const edit = (snippet: string, box) => {
        const answer = box.write(`${box.base}/reply.json`, JSON.stringify(reply));
        box.env.SECURE_TERMINAL_AI = box.write(
          `${box.base}/model`,
          `#!/bin/sh\ncat >/dev/null; cat ${answer}\n`,
          0o755,
        );
        return snippet;
      };
      const { type, made, raw } = await open({ flags: ["--judge"], edit });
      expect(await type("python3 no-such-script.py --all\r", QUESTION)).toContain("Odd $(echo>one)");
      expect(raw()).not.toContain("\x1b]0;title");
      expect(made("one")).toBe(false);
    });
  });
}
