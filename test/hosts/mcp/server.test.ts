// Lines that might run here are harmless. The dangerous ones are sent in test mode, with execution off.
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CLI } from "../../support/run.ts";
import { sandbox } from "../../support/sandbox.ts";

async function start(policy = "", { flags = [] as string[], env = {}, cwd = "" } = {}) {
  const box = sandbox();
  const setPolicy = (text: string) => box.write(`${box.home}/.config/secondlook/policy.toml`, text);
  setPolicy(policy);
  const args = [CLI, "--system-root", box.systemRoot, "mcp", ...flags];
  const client = new Client({ name: "test", version: "1" });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args,
    cwd: cwd || box.project,
    env: { ...box.env, ...env },
  });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = async (name: string, input = {}, options = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input }, options);
    return `${isError ? "error" : "ok"}: ${content[0].text}`;
  };
  const run = (command: string, more = {}, options = {}) => call("run_shell_command", { command, ...more }, options);
  return { box, client, transport, call, run, setPolicy, made: (file) => existsSync(`${box.project}/${file}`) };
}

const [ON, TEST_MODE] = ["[mcp]\nexecute = true\n", "[mcp]\ntest_mode = true\n"];

describe("the checks", { timeout: 20_000 }, () => {
  test("test mode says that it would keep a copy, and a real deletion that it has", async () => {
    const { box, run, setPolicy } = await start(TEST_MODE);
    box.write("drafts/ideas.md", "mine");
    expect(await run("rm -r drafts")).toMatch(/checks\.\nWould keep a copy of 1 file/);
    expect(existsSync(`${box.places.stateHome}/secondlook/copies`)).toBe(false);
    setPolicy(ON);
    expect(await run("rm -r drafts")).toMatch(/^ok: Exit code: 0\nKept a copy of 1 file/);
  });

  test("what a script takes is told with its result, and test mode takes no checkpoint", async () => {
    const { box, run, setPolicy } = await start(TEST_MODE);
    box.write("plan.md", "mine");
    box.write("tidy.js", 'for (const name of process.argv.slice(2)) require("fs").rmSync(name + ".md")');
    expect(await run("node tidy.js plan")).toMatch(/checks\.$/);
    expect(existsSync(`${box.places.stateHome}/secondlook`)).toBe(false);
    setPolicy(ON);
    expect(await run("node tidy.js plan")).toMatch(/^ok: Exit code: 0\n1 unsaved file went while that ran: plan.md/);
    expect(await run("true")).toBe("ok: Exit code: 0");
  });

  test("there are three tools, and execution is off until the user turns it on", async () => {
    const { client, run, made, box, setPolicy } = await start();
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(["run_shell_command", "get_whitelist", "get_blacklist"]);
    box.write(".secondlook.toml", ON);
    expect(await run("touch one")).toMatch(/^error: Command execution is disabled/);
    expect(made("one")).toBe(false);
    setPolicy(ON);
    expect(await run("touch one")).toBe("ok: Exit code: 0");
    expect(made("one")).toBe(true);
  });

  test.each([[[]], [["--execute"]]])("test mode runs nothing, with flags %j", async (flags) => {
    const { run, made } = await start(TEST_MODE, { flags });
    expect(await run("touch one")).toBe("ok: COMMAND ALLOWED: The command 'touch one' passes all security checks.");
    expect(made("one")).toBe(false);
  });

  test("the default blacklist and the rules refuse, even in observe mode", async () => {
    const { run, call } = await start(`observe = true\n${TEST_MODE}`);
    expect(await call("get_blacklist")).toMatch(/\(\d+\):.*- sudo\n.*- shutdown\n/s);
    const lines = [
      "sudo ls",
      "ls; /sbin/shutdown now",
      "mkfs.ext4 /dev/sdb1",
      "dd of=x if=/dev/zero",
      "git reset --hard",
    ];
    for (const line of [...lines, "rm -rf /", "secondlook allow --once x"])
      expect(await run(line)).toMatch(/^error: Blocked/);
    expect(await run("echo sudo")).toMatch(/^ok/);
  });

  test("the blacklist comes first, then the whitelist, then the sandbox", async () => {
    const { run, call } = await start(`${TEST_MODE}deny = ["wc"]\nallow_only = ["cat", "git status"]`);
    expect(await call("get_whitelist")).toBe("ok: Whitelisted commands (2):\n- cat\n- git status");
    expect(await run("wc ../x", { cwd: ".." })).toMatch(/deny/);
    expect(await run("ls ../x", { cwd: ".." })).toMatch(/allow-only/);
    expect(await run("cat ../x")).toMatch(/sandbox/);
    expect(await run("git status | cat")).toMatch(/^ok/);
  });

  test("an empty whitelist blocks everything, and an absent one nothing", async () => {
    const { run, call, setPolicy } = await start(TEST_MODE);
    expect(await call("get_whitelist")).toContain("not active");
    setPolicy(`${TEST_MODE}allow_only = []`);
    for (const line of ["ls", "exit", "cd ."]) expect(await run(line)).toMatch(/^error: Blocked/);
  });

  test("the table cannot loosen the rest of the policy", async () => {
    const { run, setPolicy } = await start();
    setPolicy(
      `deny = ["wc"]\nallow_only = ["wc", "ls"]\nsandbox = "~/project"\n${TEST_MODE}deny = []\nallow_only = ["wc", "ls", "cat"]\nsandbox = "/"`,
    );
    for (const line of ["wc x", "cat x", "ls .."]) expect(await run(line)).toMatch(/^error: Blocked/);
    expect(await run("ls")).toMatch(/^ok/);
    setPolicy(`kill_switch = true\n${TEST_MODE}`);
    expect(await run("ls")).toMatch(/^error: Blocked/);
  });

  test("a locked table outranks the flags, and a mistake in the policy stops everything", async () => {
    const { run, box } = await start("", { flags: ["--execute"] });
    box.write(`${box.systemRoot}/etc/secondlook/policy.toml`, "locked = true\n[mcp]\nexecute = false");
    expect(await run("true")).toContain("disabled");
    box.write(`${box.systemRoot}/etc/secondlook/policy.toml`, "[mcp]\ndenny = ['true']");
    expect(await run("true")).toMatch(/^error: Nothing runs.*policy\.toml:2/);
  });

  test("started in /, it wants a sandbox to be chosen", async () => {
    const { run, setPolicy } = await start(TEST_MODE, { cwd: "/" });
    expect(await run("cat /etc/passwd")).toMatch(/^error: .*too wide.*--sandbox/);
    setPolicy(`${TEST_MODE}sandbox = "~/project"`);
    expect([await run("cat /etc/passwd"), await run("cat a")]).toEqual([
      expect.stringContaining("outside the sandbox"),
      expect.stringMatching(/^ok/),
    ]);
  });

  test("test mode logs nothing and copies nothing", async () => {
    const { run, box } = await start(TEST_MODE);
    box.write("drafts/one.md", "the only copy");
    expect(await run("rm -r drafts")).toMatch(/^ok/);
    expect(await run("sudo ls")).toMatch(/^error/);
    expect(existsSync(box.places.stateHome)).toBe(false);
  });

  test("cwd stays inside the root", async () => {
    const { run, box } = await start(ON);
    box.write("app/file", "");
    box.write(`${box.project}-other/file`, "");
    symlinkSync(box.home, `${box.project}/link`);
    expect(await run("pwd", { cwd: "app" })).toBe(`ok: Exit code: 0\n${box.project}/app\n`);
    for (const cwd of ["..", "app/../..", "link", box.home, `${box.project}-other`]) {
      expect(await run("pwd", { cwd })).toMatch(/^error: .*sandbox/s);
    }
    expect(await run("pwd", { cwd: "absent" })).toMatch(/^error: cwd is not a folder/);
  });

  test.each([{ command: " " }, { command: "a\0b" }, { command: "true", timeout: -1 }])(
    "%j is an error",
    async (input) => {
      expect(await (await start(ON)).call("run_shell_command", input)).toMatch(/^error: .*(command|timeout)/s);
    },
  );
});

describe("running", { timeout: 20_000 }, () => {
  const CHILD = "sleep 60 & echo $! > pid";
  const childEnds = (box) => {
    const stat = `/proc/${readFileSync(`${box.project}/pid`, "utf8").trim()}/stat`;
    return vi.waitFor(() => expect(existsSync(stat) ? readFileSync(stat, "utf8") : " Z ").toContain(" Z "), 5000);
  };

  test("gives both outputs and the exit code, and has no stdin", async () => {
    const { run } = await start(ON);
    expect(await run("cat; echo é; sleep 0.1; echo err >&2; exit 3")).toBe("error: Exit code: 3\né\nerr\n");
  });

  test("shows no variable of the server's that is not listed", async () => {
    const { run } = await start(`${ON}pass_env = ["WANTED"]`, { env: { INNOCENT_NAME: "hunter2", WANTED: "yes" } });
    const output = await run("env");
    expect(output).toContain("WANTED=yes");
    expect(output).not.toContain("hunter2");
  });

  test("keeps the start and the end of a long output", async () => {
    const output = await (await start(ON)).run("seq 1000000");
    expect(output).toMatch(/^ok: Exit code: 0\n1\n2\n.*output truncated.*\n1000000\n$/s);
    expect(output.length).toBeLessThan(20_100);
  });

  test("a timeout ends the whole group, and keeps the output so far", async () => {
    const { run, box } = await start(ON);
    const result = await run(`trap '' TERM; echo begun; ${CHILD}; wait`, { timeout: 1000 });
    expect(result).toBe("error: Timed out after 1000 ms\nbegun\n");
    await childEnds(box);
  });

  test.each([
    ["its process group", "timeout 60 env -i"],
    ["its session", "setsid --wait"],
  ])("a child that leaves %s ends too", async (_, wrapper) => {
    const { run, box } = await start(ON);
    const child = `${wrapper} sh -c 'echo $$ > pid; exec sleep 60' &`;
    expect(await run(`${child} until [ -s pid ]; do sleep 0.05; done`)).toBe("ok: Exit code: 0");
    await childEnds(box);
  });

  test("a background job ends with its command", async () => {
    const { run, box } = await start(ON);
    expect(await run(CHILD)).toBe("ok: Exit code: 0");
    await childEnds(box);
  });

  test.each(["cancelling", "closing", "terminating"])("%s ends the group", async (how) => {
    const { run, box, made, client, transport } = await start(ON);
    const cancel = new AbortController();
    run(`${CHILD}; touch ready; wait`, {}, { signal: cancel.signal }).catch(() => {});
    await vi.waitFor(() => expect(made("ready")).toBe(true), 10_000);
    if (how === "cancelling") cancel.abort();
    else if (how === "closing") await client.close();
    else process.kill(transport.pid, "SIGTERM");
    await childEnds(box);
  });
});
