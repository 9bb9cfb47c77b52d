import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { hostname } from "node:os";
import { describe, expect, onTestFinished, test } from "vitest";
import { findTabs } from "../../../src/hosts/terminal/tabs.ts";
import { runHandler } from "../../support/run.ts";
import { sandbox } from "../../support/sandbox.ts";
import { startSshd } from "./sshd.ts";
import { BASH, openWindow, PYTHON } from "./window.ts";

const POLICY = `
[[custom]]
id = "touch"
program = "touch"
reason = "Makes a file."
`;

async function inTab(options = {}, argv = BASH) {
  const box = sandbox();
  box.write(`${box.home}/.config/secondlook/policy.toml`, POLICY);
  const openTab = openWindow(box, options);
  const tab = await openTab(argv);
  async function verdicts(...lines: string[]) {
    const results = [];
    for (const line of lines) results.push((await tab.enter(line)).verdict);
    return results.join(" ");
  }
  return { ...tab, box, openTab, verdicts, has: (file: string) => existsSync(`${box.project}/${file}`) };
}

describe("a local shell", { timeout: 60_000 }, () => {
  test("an everyday line takes one call", async () => {
    const { enter } = await inTab();
    for (const line of ["ls -l", "cd . && echo 'a b'", "X=1 true"]) {
      expect(await enter(line)).toMatchObject({ verdict: "allow", calls: 1 });
    }
  });

  test("a line runs here only while every tab in its folder is a local shell", async () => {
    const { enter, openTab, box } = await inTab();
    execFileSync("git", ["init", "-q"], { cwd: box.project, env: box.env });
    await openTab(BASH);
    await openTab([PYTHON, "-q"], box.home);
    expect((await enter("git clean -fd")).verdict).toBe("allow");
    await openTab([PYTHON, "-q"]);
    expect((await enter("git clean -fd")).verdict).toBe("ask");
  });

  test.each([
    ["bash", BASH],
    ["zsh", ["env", "PS1=%n@%m %~ %# ", "zsh", "-f"]],
    ["dash", ["env", "PS1=$ ", "dash", "-i"]],
    ["a prompt of one's own", ["env", "PS2=more: ", ...BASH]],
  ])("a loop is judged when it would run, in %s", async (_, argv) => {
    const { verdicts, has } = await inTab({}, argv);
    expect(await verdicts("for name in one; do", "touch $name", "true", "done")).toBe("allow allow allow ask");
    expect(has("one")).toBe(false);
  });

  test("a backslash joins lines, however they are wrapped, and whatever the next one starts with", async () => {
    const { verdicts, enter, box } = await inTab({ width: 30 });
    box.write(`${box.home}/test/notes`, "");
    expect(await verdicts("cd ..", "rm --recursive --force --verbose \\")).toBe("allow allow");
    expect(await enter("test")).toMatchObject({ verdict: "ask", message: expect.stringContaining("test") });
  });

  test("a blank line would run what stands before a backslash, so that is asked about at once, and only once", async () => {
    const { enter, has } = await inTab();
    expect((await enter("touch one \\", { confirm: true })).verdict).toBe("ask");
    expect((await enter("two")).verdict).toBe("allow");
    expect(has("two")).toBe(true);
  });

  test("text in a heredoc or a quote, or for a program that runs nothing, is data", async () => {
    const { verdicts, enter, press, has } = await inTab();
    expect(await verdicts("cat <<EOF", "touch one", "EOF", "echo 'a", "touch one", "'")).not.toMatch(/ask/);
    expect(await verdicts("read -p 'Name: ' name", "touch one")).toBe("allow allow");
    await enter("echo ready; cat > notes", { until: /ready\r\n/ });
    expect((await enter("touch one", { until: /\n/ })).verdict).toBe("allow");
    await press("\x04", /\$ $/);
    expect(await verdicts("sh <<EOF", "touch one", "EOF")).toBe("allow allow ask");
    expect(has("one")).toBe(false);
  });

  test.each(["cat | sh", "sleep 20"])("a line that is typed during `%s` reaches a shell", async (running) => {
    const { enter, press } = await inTab();
    await enter(`echo ready; ${running}`, { until: /ready\r\n/ });
    expect((await enter("touch one")).verdict).toBe("ask");
    await press("\x03");
  });

  test("history references are expanded", async () => {
    const { verdicts } = await inTab();
    expect(await verdicts("echo touch", "!$ one", "^echo touch^touch one", "!!")).toBe("allow ask ask allow");
  });

  test.each([
    ["dev@laptop:~$ ", "dev@laptop:~$ cat <<EOF\\n> "],
    ["dev@laptop:~$ ", "sqlite> "],
    ["> ", "dev@laptop:~$ cat <<EOF\\n"],
    [">>> ", ""],
  ])("at the prompt %j, printing %j excuses no line", async (prompt, printed) => {
    const { verdicts } = await inTab({}, ["env", `PS1=${prompt}`, ...BASH]);
    expect(await verdicts(`printf '${printed}'`, "touch one")).toBe("allow ask");
  });

  test("with transcripts off, each line is judged alone", async () => {
    const { verdicts } = await inTab({ transcripts: "off" });
    expect(await verdicts("rm -rf \\", "for name in one; do", "touch $name")).toBe("ask allow ask");
  });
});

describe("another program in the foreground", { timeout: 60_000 }, () => {
  test("sqlite3 gets whole statements", async () => {
    const { enter, verdicts } = await inTab({ width: 40 });
    await enter("sqlite3 shop.db");
    await enter("CREATE TABLE users (id, name); INSERT INTO users VALUES (1, 'a'), (2, 'b');");
    expect(await verdicts("DELETE FROM users", "WHERE id = 3;")).toBe("allow allow");
    expect(await verdicts("SELECT 'one", "DROP TABLE users", "';")).toBe("allow allow allow");
    expect(await verdicts("UPDATE users", "SET name='x';", "SET name='x' WHERE id = 1;")).toBe("allow ask allow");
    expect((await enter("SELECT group_concat(name) FROM users;")).seen).toContain("x,b");
  });

  test("a cancelled statement says how to drop its earlier lines, and that works", async () => {
    const { enter, press, box } = await inTab();
    const sqlite = (sql: string) => String(execFileSync("sqlite3", [`${box.project}/shop.db`, sql], { env: box.env }));
    sqlite("CREATE TABLE users (id); INSERT INTO users VALUES (1)");
    await enter("sqlite3 shop.db");
    await enter("delete from users");
    expect((await enter(";")).message).toMatch(/earlier lines stay pending.*enter !;/);
    expect((await enter("!;")).verdict).toBe("allow");
    await press("\x04");
    expect(sqlite("SELECT count(*) FROM users")).toBe("1\n");
  });

  test("a client's own variables choose its target", async () => {
    const standIn = "PS1='shop=# ' exec -a psql dash";
    const { enter } = await inTab({}, ["env", "PGHOST=prod.invalid", "bash", "-c", standIn]);
    expect((await enter("DELETE FROM t WHERE id = 1;")).message).toContain("production");
  });

  test("Python gets whole statements, and no shell commands", async () => {
    const { enter, verdicts, has } = await inTab({}, [PYTHON, "-q"]);
    expect(await verdicts("import os", "touch = 1", "text = '''", "os.system('touch one')", "'''")).not.toMatch(/ask/);
    expect(await verdicts("os.system(", "'touch one'", ")")).toBe("allow allow ask");
    await enter("and '')");
    expect(await verdicts("for name in 'a':", "  os.system('touch one')")).toBe("allow ask");
    expect(has("one")).toBe(false);
  });

  test("behind ssh, a line is judged on the machine and in the folder that the prompt shows", async () => {
    const { enter, box } = await inTab();
    const git = (...args: string[]) => execFileSync("git", args, { cwd: box.project, env: box.env });
    git("init", "-q");
    git("add", box.write("local-only.txt", "mine"));
    // The prompt only claims to be at the root: the shell is in the sandbox.
    await enter(await startSshd(box, "root@web1:/# "));
    expect(await enter("ls")).toMatchObject({ verdict: "allow", calls: 1 });
    expect((await enter("rm -rf etc")).verdict).toBe("block");
    const { verdict, message } = await enter("git reset --hard");
    expect(verdict).toBe("ask");
    expect(message).not.toContain("local-only");
  });
});

describe("tabs in one folder that lead to different places", { timeout: 60_000 }, () => {
  /** A tab that seems to run `words`, and is a shell in the sandbox. */
  function posingAs(box: ReturnType<typeof sandbox>, prompt: string, name: string, ...args: string[]) {
    if (!existsSync(`${box.base}/${name}`)) symlinkSync("/bin/dash", `${box.base}/${name}`);
    return ["env", `PS1=${prompt}`, `${box.base}/${name}`, "-s", "--", ...args];
  }

  test("a second tab does not turn production off, and its files are not claimed", async () => {
    const { box, openTab } = await inTab();
    box.write("notes/mine.md", "Only here");
    const remote = await openTab((await startSshd(box, "$ ", "prod-db")).split(" "));
    const { verdict, message } = await remote.enter("rm -r notes");
    expect([verdict, message]).toEqual(["ask", expect.stringMatching(/prod-db.*Tabs in this folder/s)]);
    expect(message).not.toMatch(/copy|mine/);
  });

  test("a prompt that names this machine rules the remote tab out", async () => {
    const { box, openTab, enter } = await inTab({}, ["env", `PS1=\\u@${hostname()}:\\w$ `, ...BASH]);
    box.write(`${box.home}/drafts/mine.md`, "Only here");
    await openTab((await startSshd(box, "$ ", "prod-db")).split(" "));
    const { message } = await enter("rm -r ~/drafts");
    expect(message).toContain("Kept a copy");
    expect(message).not.toContain("prod");
  });

  test("a command that has ended leads nowhere, however the prompt changes", async () => {
    const { box, openTab, enter } = await inTab({}, ["env", "PS1=$?$ ", ...BASH]);
    box.write(`${box.home}/drafts/mine.md`, "Only here");
    await openTab([PYTHON, "-q"]);
    await enter("false ssh prod-db");
    expect((await enter("rm -r ~/drafts")).message).toContain("Kept a copy");
  });

  test("of two database clients, the one on production counts", async () => {
    const { box, openTab } = await inTab();
    await openTab(posingAs(box, "shop=# ", "psql", "postgres://staging-db/shop"));
    const { enter } = await openTab(posingAs(box, "shop=# ", "psql", "postgres://prod-db/shop"));
    expect((await enter("DELETE FROM t WHERE id = 1;")).message).toContain("production");
  });
});

describe("a program that hangs is started once for a line", { timeout: 60_000 }, () => {
  test.each(["model", "custom handler"])("a %s", async (kind) => {
    const box = sandbox();
    const program = box.write(`${box.base}/hangs`, `#!/bin/sh\necho call >>${box.base}/calls; exec sleep 50`, 0o755);
    const isModel = kind === "model";
    if (!isModel) box.write(`${box.home}/.config/secondlook/policy.toml`, `[[handler]]\ncommand = "${program}"`);
    const flags = ["--timeout", "4", ...(isModel ? ["--model-command", program] : [])];
    const { enter } = await await openWindow(box, { handler: isModel ? "judge" : "rules", flags })();
    expect((await enter("ssh-keygen --frobnicate ./x")).message).toMatch(/^Not checked/);
    expect(readFileSync(`${box.base}/calls`, "utf8")).toBe("call\n");
  });
});

describe("a parent that is no terminal", () => {
  test("gets its verdict at once", async () => {
    const { reply } = await runHandler(sandbox(), "rules", { command: "git push --force" });
    expect(reply.verdict).toBe("ask");
  });

  test("is not searched without end", async () => {
    const start = "for n in $(seq 200); do cat <&3 & done 3<&0; echo ready; wait";
    const parent = spawn("sh", ["-c", start]);
    onTestFinished(() => void parent.stdin.end());
    await once(parent.stdout, "data");
    expect(findTabs("/", parent.pid)).toEqual({ isTerminal: false, matching: [], isComplete: false });
  });
});
