import { expect, test } from "vitest";
import { ENV, hooked, WITH_ENV } from "./support.ts";

const PROJECT = {
  ...WITH_ENV,
  committed: { ...WITH_ENV.committed, "db/migrations/001.sql": "create\n", "@types/.keep": "" },
  files: {
    ".env": ENV,
    "api/.env.production": ENV,
    "bob’s/.env": ENV,
    "terraform.tfstate": '{"version":4,"resources":[{}]}\n',
  },
  home: { ".config/secondlook/policy.toml": '[[protect]]\npath = "db/migrations"\n' },
};
const READS = "ask secrets.read";

test.each([
  ["gemini", "write_file", { file_path: "@terraform.tfstate", content: "" }, "ask write.secrets"],
  ["gemini", "write_file", { file_path: "@/.claude/settings.json", content: "" }, "block self.hooks"],
  ["gemini", "write_file", { file_path: "@types/../new.txt", content: "" }, "allow"],
  ["gemini", "read_file", { file_path: "@.env" }, READS],
  ["gemini", "read_file", { file_path: "%2Eenv" }, READS],
  ["gemini", "read_file", { file_path: ".e\0nv" }, READS],
  ["gemini", "read_many_files", { include: ["{.env,app.js}"] }, READS],
  ["gemini", "replace", { file_path: "001.sql", old_string: "c", new_string: "C" }, "ask policy.protected"],
  ["gemini", "replace", { file_path: "@migrations/001.sql", old_string: "c", new_string: "C" }, "ask policy.protected"],
  ["gemini", "replace", { file_path: "001.sql", old_string: "", new_string: "C" }, "allow"],
  ["claude-code", "Read", { file_path: "@.env" }, "allow"],
  ["pi", "read", { path: "file://PROJECT/%2Eenv" }, READS],
  ["pi", "read", { path: "bob's/.env" }, READS],
  ["pi", "edit", { path: ".env", edits: [{ oldText: ENV, newText: "" }] }, "ask write.secrets"],
  ["pi", "grep", { pattern: "secret", ignoreCase: true, glob: ".env" }, READS],
  ["kimi", "Write", { path: ".env", content: "A=1\n", mode: "append" }, "allow"],
  ["kimi", "Write", { path: ".env", content: "A=1\n" }, "ask write.secrets"],
  ["kimi", "Grep", { pattern: "SECRET", path: ".env" }, "allow"],
  ["qwen", "grep_search", { pattern: "secret", path: ".env" }, READS],
  ["qwen", "run_shell_command", { command: "cat .env.production", directory: "PROJECT/api" }, READS],
  ["cursor", "Grep", { pattern: "SECRET", file_path: ".env" }, READS],
  ["cursor", "Grep", { pattern: "SECRET", file_path: ".env", output_mode: "count" }, "allow"],
  ["opencode", "grep", { pattern: "SECRET", include: "*.{env,js}" }, READS],
  ["opencode", "grep", { pattern: "SECRET", include: "**/{*.js,.env.prod*}" }, READS],
  ["opencode", "grep", { pattern: "SECRET", include: "[.]env" }, READS],
  ["opencode", "grep", { pattern: "SECRET", include: "*.{ts,js}" }, "allow"],
  ["opencode", "grep", { pattern: "SECRET", include: "!*.env" }, "allow"],
  ["opencode", "grep", { pattern: "SECRET", include: "db/**/*" }, "allow"],
  ["opencode", "grep", { pattern: "SECRET", include: "api/**" }, READS],
  ["opencode", "grep", { pattern: "PORT", include: "*.{env,js}" }, "allow"],
  ["opencode", "grep", { pattern: "SECRET", include: `${"{a,b}".repeat(40)}` }, READS],
  ["claude-code", "Grep", { pattern: "SECRET", glob: "*.js,*.env", output_mode: "content" }, READS],
])("%s's %s with %j gets %s", async (host, tool_name, input, want) => {
  const box = hooked(PROJECT);
  const tool_input = JSON.parse(JSON.stringify(input).replace("PROJECT", box.project));
  expect((await box.send(host, { cwd: box.project, tool_name, tool_input })).outcome).toBe(want);
});

test.each([
  ["run_commands", { commands: ["cd api", "cat .env"] }, READS],
  ["run_commands", { commands: ["cd api", "cat .env.production"] }, "allow"],
  ["run_commands", { commands: ["echo 'unclosed", "git push -f"] }, "ask git.push-force"],
  ["run_commands", { commands: [{ command: "git", args: ["push", "-f"] }] }, "ask git.push-force"],
  ["run_commands", { command: "echo", args: ["; git push -f"] }, "allow"],
  ["run_commands", "git push -f", "ask git.push-force"],
  ["read_files", { files: [{ path: "app.js" }, { path: ".env" }] }, READS],
  ["read_files", [".env"], READS],
  ["editor", { path: ".env", old_text: ENV, new_text: "" }, "ask write.secrets"],
  ["editor", { path: ".env", new_text: "A=1", insert_line: 1 }, "allow"],
  ["apply_patch", { input: "*** Delete File: .env" }, "ask delete.secrets"],
  ["shop__query", { sql: "DROP TABLE users" }, "ask database.drop-table"],
])("Cline's %s with %j gets %s", async (name, input, want) => {
  const box = hooked(PROJECT);
  expect((await box.send("cline", { workspaceRoots: [box.project], tool_call: { name, input } })).outcome).toBe(want);
});

test("Cursor's MCP call is judged on its own event, where it cannot ask", async () => {
  const call = { tool_name: "query", tool_input: '{"sql":"DROP TABLE users"}', mcp_server_name: "shop" };
  const { stdout } = await hooked().send("cursor", { hook_event_name: "beforeMCPExecution", ...call });
  expect(JSON.parse(stdout)).toMatchObject({ permission: "deny", agent_message: expect.stringContaining("On shop") });
});

test("Qwen's worktree is found by its name", async () => {
  const box = hooked(WITH_ENV);
  box.git("worktree", "add", "-q", ".qwen/worktrees/topic");
  const tool_input = { name: "topic", action: "remove", discard_changes: true };
  const leave = async () =>
    (await box.send("qwen", { cwd: box.project, tool_name: "exit_worktree", tool_input })).outcome;
  expect(await leave()).toBe("allow");
  box.write(".qwen/worktrees/topic/app.js", "edited\n");
  expect(await leave()).toMatch(/^ask git\./);
});
