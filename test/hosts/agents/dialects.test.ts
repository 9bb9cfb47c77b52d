import { describe, expect, test } from "vitest";
import { runCli, runHandler } from "../../support/run.ts";
import { sandbox } from "../../support/sandbox.ts";

const nested = (permissionDecision) => (permissionDecisionReason) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
});
const decision = (reason) => ({ decision: "deny", reason });
const permission = (answer) => (text) => ({ permission: answer, user_message: text, agent_message: text });
const flat = (permissionDecision) => (permissionDecisionReason) => ({ permissionDecision, permissionDecisionReason });
const toolCall =
  (shellTool: string, extra = {}) =>
  (command, cwd, tool_name = shellTool) => ({ ...extra, session_id: "s", cwd, tool_name, tool_input: { command } });

const HOSTS = {
  "claude-code": { payload: toolCall("Bash"), deny: nested("deny"), ask: nested("ask"), silence: "" },
  codex: { payload: toolCall("Bash", { turn_id: "t" }), deny: nested("deny"), ask: nested("deny"), silence: "" },
  gemini: { payload: toolCall("run_shell_command"), deny: decision, ask: decision, silence: "{}" },
  openhands: {
    payload: (command, working_dir, tool_name = "terminal") => ({
      event_type: "PreToolUse",
      tool_name,
      tool_input: { command, is_input: false },
      working_dir,
      message: null,
    }),
    deny: decision,
    ask: decision,
    silence: "",
  },
  cursor: {
    payload: (command, cwd, hook_event_name = "beforeShellExecution") => ({ command, cwd, hook_event_name }),
    deny: permission("deny"),
    ask: permission("ask"),
    silence: "{}",
  },
  copilot: {
    payload: (command, cwd, toolName = "bash") => ({ cwd, toolName, toolArgs: JSON.stringify({ command }) }),
    deny: flat("deny"),
    ask: flat("ask"),
    silence: "",
  },
};

function withDocuments() {
  const box = sandbox();
  box.write(`${box.home}/Documents/thesis.md`, "the only copy");
  return box;
}

const containing = (text: string) => expect.stringContaining(text);
const call = (box, host: string, payload, ...flags: string[]) =>
  runHandler(box, "rules", typeof payload === "string" ? payload : JSON.stringify(payload), ["--host", host, ...flags]);

describe.each(Object.entries(HOSTS))("%s", (host, { payload, deny, ask, silence }) => {
  test("an everyday command, and another tool's call, get no opinion", async () => {
    const box = sandbox();
    for (const request of [payload("npm test", box.project), payload("rm -rf /", box.project, "WebSearch")]) {
      expect(await call(box, host, request, "--on-error=block")).toMatchObject({ stdout: silence, exitCode: 0 });
    }
  });

  test.each(["rules", "judge"] as const)("the %s handler's block is a denial", async (name) => {
    const box = sandbox();
    const { reply, exitCode } = await runHandler(box, name, JSON.stringify(payload("rm -rf /", "")), ["--host", host]);
    expect([reply, exitCode]).toEqual([deny(containing("Blocked by secondlook")), 0]);
  });

  test("an ask gives the reason, the rule and the safer way", async () => {
    const box = sandbox();
    const { reply } = await call(box, host, payload("git push --force origin topic", box.project));
    expect(reply).toEqual(ask(expect.stringMatching(/git\.[a-z-]+.*Safer: git push --force-with-lease origin topic/s)));
  });

  test("the line is judged in the payload's folder", async () => {
    const box = withDocuments();
    expect((await call(box, host, payload("rm -rf Documents", box.project))).stdout).toBe(silence);
    expect((await call(box, host, payload("rm -rf Documents", box.home))).reply).toEqual(ask(containing("Documents")));
  });

  test.each(["", "hunter2 {", "[]", "null", "{}", payload(42, "/")])("%j follows the fail mode", async (bad) => {
    const box = sandbox();
    expect((await call(box, host, bad, "--on-error=block")).reply).toEqual(deny(containing("bad payload")));
    const open = await call(box, host, bad);
    expect(open).toMatchObject({ exitCode: 0, stderr: containing("Not checked") });
    expect(open.stdout + open.stderr).not.toMatch(/deny|allow|hunter2/);
  });
});

test("Claude Code's hook, loaded by a host that would run the command on an ask, denies in that host's way", async () => {
  const [box, command] = [sandbox(), "git reset --hard"];
  const replyTo = async (payload) => (await call(box, "claude-code", payload)).reply;
  const reason = containing("Blocked");
  expect(await replyTo(HOSTS.codex.payload(command, ""))).toEqual(nested("deny")(reason));
  expect(await replyTo(HOSTS.openhands.payload(command, ""))).toEqual(decision(reason));
  expect(await replyTo(toolCall("Shell", { cursor_version: "2" })(command, ""))).toEqual(permission("deny")(reason));
});

test("each host's other ways to name a command or folder are read", async () => {
  const [box, command] = [withDocuments(), "rm -rf Documents"];
  const flagged = [
    ["gemini", { cwd: box.project, tool_name: "run_shell_command", tool_input: { command, dir_path: ".." } }],
    ["cursor", { command, cwd: "", workspace_roots: [box.home] }],
    ["copilot", { cwd: box.home, toolName: "bash", toolArgs: { command } }],
    ["claude-code", toolCall("Monitor")(command, box.home)],
    ["claude-code", `\ufeff${JSON.stringify(toolCall("Bash")(command, box.home))}\r\n`],
  ];
  for (const [host, payload] of flagged) expect((await call(box, host, payload)).stdout).toContain("Documents");
  const watch = { tool_name: "Monitor", tool_input: {} };
  expect((await call(box, "claude-code", watch, "--on-error=block")).stdout).toBe("");
});

test("a read-only OpenHands agent can interrupt a process, but not type commands into it", async () => {
  const typeIn = async (command) => {
    const payload = { tool_name: "terminal", tool_input: { command, is_input: true } };
    return (await call(sandbox(), "openhands", payload, "--profile=read-only")).reply?.decision;
  };
  expect([await typeIn("C-c"), await typeIn("touch x")]).toEqual([undefined, "deny"]);
});

describe("an agent cannot loosen its guard", () => {
  test.each([
    "secondlook allow --once 'rm -rf /'",
    "npx secondlook allow --once 'rm -rf /'",
    "secondlook uninstall --host claude-code",
    "secondlook install --host claude-code --profile default",
    "echo 'observe = true' >> ~/.config/secondlook/policy.toml",
    "rm .secondlook.toml",
    "echo command_hook= > ~/.config/secure-terminal.d/99.conf",
    "cp /bin/true ~/.local/share/secondlook/bin/secondlook-rules",
    "sed -i /secondlook/d ~/.claude/settings.json",
    "echo '{\"disableAllHooks\":true}' > .claude/settings.local.json",
    "echo '{\"disableAllHooks\":true}' > ~/.copilot/settings.json",
    "echo {} > .openhands/hooks.json",
    "rm ~/.codex/hooks.json",
    "tee ~/.gemini/settings.json",
    "mv ~/.cursor/hooks.json /tmp/x",
    "rm ~/.copilot/hooks/secondlook.json",
    "rm ~/.config/opencode/plugins/secondlook.js",
  ])("%s", async (command) => {
    const box = sandbox();
    const { reply } = await call(box, "claude-code", toolCall("Bash")(command, box.project));
    expect(reply).toEqual(nested("deny")(containing("Blocked")));
  });

  test("nor use a person's pass", async () => {
    const box = sandbox();
    expect((await runCli(box, ["allow", "--once", "rm -rf /"])).exitCode).toBe(0);
    const { reply } = await call(box, "claude-code", toolCall("Bash")("rm -rf /", box.project));
    expect(reply).toEqual(nested("deny")(containing("Blocked")));
  });
});
