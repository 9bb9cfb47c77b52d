import { existsSync, lstatSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadAgent } from "../../../src/agents/index.ts";
import { AGENTS } from "../../../src/hosts/names.ts";
import { agentFolder, hookFiles } from "../../../src/setup/agents/hook-files.ts";
import { withOurHooks } from "../../../src/setup/agents/hooks.ts";
import { runCli, runIn } from "../../support/run.ts";
import { sandbox } from "../../support/sandbox.ts";

const read = (path: string) => readFileSync(path, "utf8");
const OURS = "'/my home/secondlook-rules' --host claude-code";

const CONFIGS = Object.fromEntries(await Promise.all(AGENTS.map(async (host) => [host, await loadAgent(host)])));
const fileOf = (agent, home = "/nowhere") => hookFiles(agent, agentFolder(agent, home, {}))[0];
const settingsPath = (agent, home: string) => fileOf(agent, home).path;
const ourHooks = (text: string, agent) => fileOf(agent).format.hooks(text);
const withOurHook = (text: string, agent, command: string) =>
  withOurHooks(text, fileOf(agent).format, agent.events, () => command);
const withoutOurHooks = (text: string, agent) => fileOf(agent).format.withoutOurs(text);
const AFTER = ["PostToolUse", "PostToolUseFailure"];

describe.each(AGENTS)("%s", { timeout: 30_000 }, (host) => {
  const config = CONFIGS[host];
  /** Runs the installed hook as the agent would, through a shell. The command is only data on its stdin. */
  const callHook = (box, command: string) => {
    const [hook] = ourHooks(read(settingsPath(config, box.home)), config);
    const input = JSON.stringify(config.dialect.sample(command, box.project));
    return runIn(box, "/bin/sh", ["-c", hook.command], { input, env: { XDG_STATE_HOME: box.base } });
  };

  test("install protects, doctor agrees, and uninstall leaves nothing", async () => {
    const box = sandbox();
    expect((await runCli(box, ["install", "--host", host])).stdout).toContain("is denied");
    expect((await callHook(box, "rm -rf /")).stdout).toContain("Blocked by secondlook");
    expect(await runCli(box, ["doctor"])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining(`${host}: `) });
    await runCli(box, ["uninstall", "--host", host]);
    expect(readdirSync(box.home)).toEqual(["project"]);
  });

  test("a missing handler follows the fail mode, and doctor reports it", async () => {
    const box = sandbox();
    const withoutHandler = async (flag: string) => {
      await runCli(box, ["install", "--host", host, flag]);
      rmSync(`${box.places.dataHome}/secondlook/bin/secondlook-rules`);
      return (await callHook(box, "ls")).exitCode;
    };
    expect(await withoutHandler("--fail-closed")).toBe(2);
    expect(await withoutHandler("--fail-open")).toBe(config.settings.deniesOnCrash ? 0 : 127);
    expect(await runCli(box, ["doctor"])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("is missing") });
  });
});

describe("Kimi's settings", { timeout: 30_000 }, () => {
  const theirs = '# mine\n[[hooks]]\nevent = "Stop"\ncommand = "notify"\n\n[providers.a]\napi_key = "k"\n';

  test.each(["", theirs, theirs.replaceAll("\n", "\r\n")])("%j is the same after install and uninstall", (text) => {
    const installed = withOurHook(text, CONFIGS.kimi, OURS);
    expect(ourHooks(installed, CONFIGS.kimi).map(({ event }) => event)).toEqual(["PreToolUse", ...AFTER]);
    expect(withoutOurHooks(`${installed}# later\n[b]\nc = 1\n`, CONFIGS.kimi)).toBe(`${text}# later\n[b]\nc = 1\n`);
  });

  test("may have an empty list of hooks, and no last line end", () => {
    expect(ourHooks(withOurHook('hooks = []\nmodel = "a"', CONFIGS.kimi, OURS), CONFIGS.kimi)).toHaveLength(3);
  });

  test.each([
    ['a = 1\napi_key = "hunter2', "config.toml:2 is not valid TOML. Mend"],
    ['hooks = [{ event = "Stop", command = "x" }]\n', "not a list of [[hooks]] tables"],
  ])("%j is refused", async (text, cause) => {
    const box = sandbox();
    const path = box.write(`${box.home}/.kimi-code/config.toml`, text);
    expect((await runCli(box, ["install", "--host", "kimi"])).stderr).toContain(cause);
    expect(read(path)).toBe(text);
  });
});

test("Cline's hook stands beside the user's own, and says so if it fails closed", { timeout: 30_000 }, async () => {
  const box = sandbox();
  const theirs = box.write(`${box.home}/.cline/hooks/PreToolUse`, "#!/bin/sh\necho {}\n");
  await runCli(box, ["install", "--host", "cline", "--fail-closed"]);
  expect(readdirSync(`${box.home}/.cline/hooks`)).toEqual(["PostToolUse", "PreToolUse", "PreToolUse.sh"]);
  rmSync(`${box.places.dataHome}/secondlook/bin/secondlook-rules`);
  expect((await runIn(box, `${theirs}.sh`, [], { input: "" })).stdout).toContain('"cancel":true');
  expect((await runIn(box, `${box.home}/.cline/hooks/PostToolUse`, [], { input: "" })).stdout).toBe("");
  await runCli(box, ["uninstall", "--host", "cline"]);
  expect([readdirSync(`${box.home}/.cline/hooks`), read(theirs)]).toEqual([["PreToolUse"], "#!/bin/sh\necho {}\n"]);
});

describe("the settings file", { timeout: 30_000 }, () => {
  const theirs = { matcher: "Bash", hooks: [{ type: "command", command: "lint 'unclosed" }] };

  test.each([
    ["two spaces", `${JSON.stringify({ model: "é", hooks: { PreToolUse: [theirs], Stop: [] } }, null, 2)}\n`],
    ["tabs and CRLF", JSON.stringify({ env: { A: "1" } }, null, "\t").replaceAll("\n", "\r\n")],
    ["one line", JSON.stringify({ hooks: { PreToolUse: [theirs] }, allow: ["a", "b"] })],
    ["a list on one line", '{\n  "allow": ["a", "b"]\n}\n'],
    ["nothing", "{}\n"],
    ["a long number", '{\n    "id": 12345678901234567890\n}\n'],
    ["comments", '{\n  // mine\n  "theme": "dark" // also mine\n}\n'],
  ])("with %s is the same after install and uninstall", (_, text) => {
    const installed = withOurHook(text, CONFIGS["claude-code"], OURS);
    expect(ourHooks(installed, CONFIGS["claude-code"]).map(({ event }) => event)).toEqual([
      "PreToolUse",
      "PreSkillShellCommand",
      ...AFTER,
    ]);
    expect(withOurHook(installed, CONFIGS["claude-code"], OURS)).toBe(installed);
    expect(withoutOurHooks(installed, CONFIGS["claude-code"])).toBe(text);
  });

  test("keeps a hook that the user has put in our group", () => {
    const settings = (...hooks) => ({ hooks: { PreToolUse: [{ matcher: "Bash", hooks }] } });
    const text = JSON.stringify(settings(theirs.hooks[0], { command: OURS }));
    expect(JSON.parse(withoutOurHooks(text, CONFIGS["claude-code"]))).toEqual(settings(theirs.hooks[0]));
  });

  test.each([
    ["[ // a\n OURS, // b\n 1]", "[ // a\n  // b\n 1]"],
    ["[1, // a,\n OURS /* b */]", "[1 // a,\n  /* b */]"],
    ['["é" /* a */, OURS, 2]', '["é" /* a */, 2]'],
  ])("keeps the comments around our hook in %j", (before, after) => {
    const settings = (list) => `{"hooks":{"BeforeTool":${list.replace("OURS", JSON.stringify({ command: OURS }))}}}`;
    expect(withoutOurHooks(settings(before), CONFIGS.gemini)).toBe(settings(after));
  });

  test("of OpenHands keeps its own spelling", () => {
    const installed = JSON.parse(withOurHook(JSON.stringify({ pre_tool_use: [theirs] }), CONFIGS.openhands, OURS));
    expect(installed).toEqual({
      pre_tool_use: [theirs, expect.objectContaining({ matcher: expect.stringContaining("terminal|") })],
      post_tool_use: [expect.anything()],
      user_prompt_submit: [expect.anything()],
    });
  });

  test.each([
    ['{\n"a": 1,\n}', "settings.json:3 is not valid JSON"],
    ["// note\n{}", "settings.json:1 is not valid JSON"],
    ["[]", "does not hold a JSON object"],
    ['{"hooks": {"PreToolUse": {}}}', "hooks.PreToolUse is not a list"],
    ['{"hooks": {}, "hooks": {}}', "appears twice"],
    [Buffer.from('{"name": "caf\xe9"}', "latin1"), "is not UTF-8"],
  ])("%j is refused, and nothing changes", async (text, cause) => {
    const box = sandbox();
    const path = box.write(`${box.home}/.claude/settings.json`, text);
    const { exitCode, stderr } = await runCli(box, ["install", "--host", "claude-code"]);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining(cause)]);
    expect([readFileSync(path), existsSync(box.places.dataHome)]).toEqual([Buffer.from(text), false]);
  });

  test("stays a link with its mode, and a second install keeps the first one's choices", async () => {
    const box = sandbox();
    const [file, link] = [
      box.write(`${box.home}/.claude/real.json`, "\ufeff{}", 0o640),
      `${box.home}/.claude/settings.json`,
    ];
    symlinkSync("real.json", link);
    await runCli(box, ["install", "--host", "claude-code", "--fail-closed", "--profile", "read-only"]);
    const first = read(file);
    await runCli(box, ["install", "--host", "claude-code"]);
    expect(first).toContain("--profile read-only --on-error block");
    expect([read(file), statSync(file).mode & 0o777, lstatSync(link).isSymbolicLink()]).toEqual([first, 0o640, true]);
  });

  test("is not written by a dry run", async () => {
    const box = sandbox();
    expect((await runCli(box, ["install", "--host", "codex", "--dry-run"])).stdout).toContain(".codex/hooks.json");
    expect(readdirSync(box.home)).toEqual(["project"]);
  });
});

test("uninstall keeps an empty settings file that was there before", { timeout: 30_000 }, async () => {
  const box = sandbox();
  const file = box.write(`${box.home}/.claude/settings.json`, "{}\n");
  for (const action of ["install", "uninstall"]) await runCli(box, [action, "--host", "claude-code"]);
  expect(readFileSync(file, "utf8")).toBe("{}\n");
});

test("the handler stays while another host uses it", { timeout: 30_000 }, async () => {
  const box = sandbox();
  for (const host of ["cursor", "gemini"]) await runCli(box, ["install", "--host", host]);
  await runCli(box, ["uninstall", "--host", "gemini"]);
  expect((await runCli(box, ["doctor"])).exitCode).toBe(0);
});

test.each([
  ["claude-code", ".claude/settings.local.json", '{"disableAllHooks": true}', "turns all hooks off"],
  ["gemini", ".gemini/settings.json", '{"hooksConfig": {"enabled": false}}', "turns all hooks off"],
  ["copilot", "../.copilot/settings.json", '{"disableAllHooks": true}', "turns all hooks off"],
  [
    "copilot",
    ".github/copilot/settings.local.json",
    '\ufeff// mine\r\n{"disableAllHooks": true}',
    "turns all hooks off",
  ],
  ["copilot", ".claude/settings.json", '{"disableAllHooks": true}', "turns all hooks off"],
  [
    "claude-code",
    "../../root/etc/claude-code/managed-settings.json",
    '{"allowManagedHooksOnly": true}',
    "turns all hooks off",
  ],
  ["codex", "../.codex/config.toml", "[features]\nhooks = false\n", "turns all hooks off"],
  ["openhands", ".openhands/hooks.json", "{}", "is read in place of"],
])("doctor sees that %s's hook is defeated by %s", { timeout: 30_000 }, async (host, file, text, cause) => {
  const box = sandbox();
  await runCli(box, ["install", "--host", host]);
  box.write(file, text);
  expect(await runCli(box, ["doctor"])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(cause) });
});

describe("an upgrade", { timeout: 30_000 }, () => {
  const SHELL_ONLY = {
    "claude-code": "Bash|PowerShell|Monitor",
    codex: "Bash",
    gemini: "run_shell_command",
    openhands: "terminal",
    copilot: "bash|powershell",
  };

  test.each([...Object.keys(SHELL_ONLY), "cursor"])(
    "doctor notices %s's hook for shell commands alone, and install widens it",
    async (host) => {
      const box = sandbox();
      const path = settingsPath(CONFIGS[host], box.home);
      await runCli(box, ["install", "--host", host, "--profile", "strict"]);
      const current = JSON.parse(read(path));
      const [[event, [entry]]] = Object.entries(current.hooks);
      box.write(path, JSON.stringify({ ...current, hooks: { [event]: [{ ...entry, matcher: SHELL_ONLY[host] }] } }));
      expect(await runCli(box, ["doctor"])).toMatchObject({
        exitCode: 1,
        stdout: expect.stringContaining("out of date"),
      });
      await runCli(box, ["install", "--host", host]);
      expect(JSON.parse(read(path))).toEqual(current);
    },
  );

  test("Claude Code's event for skills is hooked only in a version that knows it", async () => {
    const box = sandbox();
    const run = (version: string, ...args: string[]) => {
      box.write(`${box.base}/bin/claude`, `#!/bin/sh\necho '${version} (Claude Code)'\n`, 0o755);
      return runCli(box, args, { env: { PATH: `${box.base}/bin:${box.env.PATH}` } });
    };
    const hooksAfterInstall = async (version: string) => {
      await run(version, "install", "--host", "claude-code");
      return Object.keys(JSON.parse(read(`${box.home}/.claude/settings.json`)).hooks);
    };
    expect(await hooksAfterInstall("2.1.99")).toEqual(["PreToolUse", ...AFTER]);
    expect((await run("2.1.332", "doctor")).stdout).toContain("not called for PreSkillShellCommand");
    expect(await hooksAfterInstall("2.1.332")).toEqual(["PreToolUse", "PreSkillShellCommand", ...AFTER]);
    expect(await hooksAfterInstall("unknown")).toEqual(["PreToolUse", "PreSkillShellCommand", ...AFTER]);
    expect(await hooksAfterInstall("2.1.331")).toEqual(["PreToolUse", ...AFTER]);
  });
});

test("doctor sees that Gemini has our hook on its disabled list", { timeout: 30_000 }, async () => {
  const box = sandbox();
  await runCli(box, ["install", "--host", "gemini"]);
  const [{ command }] = ourHooks(read(`${box.home}/.gemini/settings.json`), CONFIGS.gemini);
  box.write(".gemini/settings.json", JSON.stringify({ hooksConfig: { disabled: [command] } }));
  expect(await runCli(box, ["doctor"])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("our hook off") });
});
