import { existsSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runCli, runHandler } from "../../support/run.ts";
import { situation } from "../../support/situations.ts";

const claudeLike =
  (tool_name: string, before: string, after: string, more = {}) =>
  (command, cwd, isAfter) => ({
    hook_event_name: isAfter ? after : before,
    session_id: "s",
    cwd,
    tool_name,
    tool_input: { command },
    ...more,
  });

/** A shell call's payload, before or after it, and the field of a reply that the model gets. */
const HOSTS = {
  "claude-code": [claudeLike("Bash", "PreToolUse", "PostToolUseFailure", { tool_use_id: "1" }), "additionalContext"],
  codex: [claudeLike("Bash", "PreToolUse", "PostToolUse", { tool_use_id: "1" }), "additionalContext"],
  gemini: [claudeLike("run_shell_command", "BeforeTool", "AfterTool"), "additionalContext"],
  qwen: [claudeLike("run_shell_command", "PreToolUse", "PostToolUse"), "additionalContext"],
  kimi: [claudeLike("Bash", "PreToolUse", "PostToolUse", { tool_output: "out" }), "updatedToolOutput"],
  pi: [claudeLike("bash", "tool_call", "tool_result"), "forModel"],
  cursor: [
    (command, cwd, isAfter) => ({
      conversation_id: "s",
      workspace_roots: [cwd],
      ...(isAfter
        ? { hook_event_name: "postToolUse", tool_name: "Shell", tool_input: { command, cwd }, tool_use_id: "1" }
        : { hook_event_name: "beforeShellExecution", command, cwd }),
    }),
    "additional_context",
  ],
  copilot: [
    (command, cwd, isAfter) => ({
      sessionId: "s",
      cwd,
      toolName: "bash",
      toolArgs: { command },
      ...(isAfter && { error: "" }),
    }),
    "additionalContext",
  ],
  cline: [
    (command, cwd, isAfter) => ({
      taskId: "s",
      workspaceRoots: [cwd],
      hookName: isAfter ? "tool_result" : "tool_call",
      [isAfter ? "tool_result" : "tool_call"]: { id: "1", name: "run_commands", input: { commands: [command] } },
    }),
    "context",
  ],
} as const;

const UNSAVED = {
  committed: { "app.js": "one\n" },
  files: { "plan.md": "the only copy\n", "drafts/a.md": "a draft\n" },
};

const send = (box, host: string, payload: object | string, ...flags: string[]) =>
  runHandler(box, "rules", typeof payload === "string" ? payload : JSON.stringify(payload), ["--host", host, ...flags]);

describe.each(Object.entries(HOSTS))("%s", { timeout: 30_000 }, (host, [payload, field]) => {
  /** What the model hears around a line. The test takes the file in the line's place. */
  async function heard(box, command: string, taken?: string): Promise<string> {
    const before = await send(box, host, payload(command, box.project, false));
    if (taken) rmSync(`${box.project}/${taken}`);
    const after = await send(box, host, payload(command, box.project, true));
    return [before, after].map(({ reply }) => (reply?.hookSpecificOutput ?? reply)?.[field] ?? "").join("");
  }

  test("its model hears once of what an unknown program took, and can undo it", async () => {
    const box = situation(UNSAVED);
    const [, id] = /plan\.md\. secondlook undo (\w+)/.exec(await heard(box, "generate", "plan.md")) ?? [];
    await runCli(box, ["undo", id]);
    expect(existsSync(`${box.project}/plan.md`)).toBe(true);
    expect(await heard(box, "generate")).toBe("");
  });

  test("its model hears once of the copy of what it deletes", async () => {
    expect((await heard(situation(UNSAVED), "rm drafts/*.md", "drafts/a.md")).match(/Kept a copy/g)).toHaveLength(1);
  });

  test("an event after a call denies nothing, even if it is huge, cut short or has a bad flag", async () => {
    const box = situation();
    const text = JSON.stringify({ ...payload("rm -rf /", box.project, true), output: "x".repeat(2 ** 24) });
    for (const input of [text, text.slice(0, 2 ** 20), payload(42, "/", true)]) {
      const { stdout, exitCode } = await send(box, host, input, "--on-error=block", "--profile=none");
      expect([stdout, exitCode]).toEqual([expect.stringMatching(/^(?:\{\})?$/), 0]);
    }
  });
});

test("Kimi ignores the reply to a failure, so the note comes with the next output", { timeout: 30_000 }, async () => {
  const box = situation(UNSAVED);
  const failing = claudeLike("Bash", "PreToolUse", "PostToolUseFailure");
  await send(box, "kimi", failing("generate", box.project, false));
  rmSync(`${box.project}/plan.md`);
  await send(box, "kimi", failing("generate", box.project, true));
  const { reply } = await send(box, "kimi", HOSTS.kimi[0]("ls", box.project, true));
  expect(reply.hookSpecificOutput.updatedToolOutput).toMatch(/^out\n\nsecondlook: .*plan\.md/);
});

test("a hook with no event after a call tells the model at the next one", { timeout: 30_000 }, async () => {
  const box = situation(UNSAVED);
  const call = (command: string, tool_use_id: string) =>
    claudeLike("Bash", "PreToolUse", "", { tool_use_id })(command, box.project, false);
  await send(box, "claude-code", call("generate", "1"));
  rmSync(`${box.project}/plan.md`);
  const { reply } = await send(box, "claude-code", call("ls", "2"));
  expect([reply.systemMessage, reply.hookSpecificOutput.additionalContext]).toEqual(
    Array(2).fill(expect.stringContaining("plan.md")),
  );
});

test("Cline's model hears why its last run ended", async () => {
  const box = situation();
  const [payload] = HOSTS.cline;
  expect((await send(box, "cline", payload("git push -f", box.project, false))).reply.cancel).toBe(true);
  expect((await send(box, "cline", payload("ls", box.project, false))).reply.context).toContain("git.push-force");
});

test("OpenHands' model hears with the next message, which is nothing to Claude Code", { timeout: 30_000 }, async () => {
  const box = situation(UNSAVED);
  const event = (event_type: string) => ({ event_type, session_id: "s", working_dir: box.project });
  const call = { tool_name: "terminal", tool_input: { command: "generate" } };
  await send(box, "openhands", { ...event("PreToolUse"), ...call });
  rmSync(`${box.project}/plan.md`);
  await send(box, "openhands", { ...event("PostToolUse"), ...call });
  expect((await send(box, "openhands", event("UserPromptSubmit"))).reply.additionalContext).toContain("plan.md");
  expect((await send(box, "openhands", { hook_event_name: "UserPromptSubmit" }, "--on-error=block")).stdout).toBe("");
});

test.each([
  ["refs/cline/checkpoints/1", true],
  ["refs/heads/topic", false],
  ["refs/stash", false],
])("a file that went, and is under %s, is news: %s", { timeout: 30_000 }, async (ref, isNews) => {
  const box = situation(UNSAVED);
  const [payload] = HOSTS.cline;
  await send(box, "cline", payload("generate", box.project, false));
  box.git("add", "plan.md");
  box.git("commit", "-qm", "checkpoint");
  box.git("update-ref", ref, "HEAD");
  box.git("reset", "-q", "HEAD~");
  rmSync(`${box.project}/plan.md`);
  expect("context" in (await send(box, "cline", payload("generate", box.project, true))).reply).toBe(isNews);
});
