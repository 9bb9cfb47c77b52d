import { readFileSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runCli, runHandler } from "../../support/run.ts";
import { ENV, hooked, WITH_ENV } from "./support.ts";

const marked = (mark: string, text: string) => text.split("\n").map((line) => mark + line);
const patch = (...lines: string[]) => ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n");

const byPatch = (call: (text: string) => [string, unknown]) => ({
  write: (path, content) => call(patch(`*** Add File: ${path}`, ...marked("+", content))),
  edit: (path, old, next) => call(patch(`*** Update File: ${path}`, "@@", ...marked("-", old), ...marked("+", next))),
  delete: (path) => call(patch(`*** Delete File: ${path}`)),
});

const hook = (extra: object) => (tool_name, tool_input, cwd) => ({ ...extra, cwd, tool_name, tool_input });
const copilot = (toolName, toolArgs, cwd) => ({ cwd, toolName, toolArgs });
const openhands = (tool_name, tool_input, working_dir) => ({
  event_type: "PreToolUse",
  tool_name,
  tool_input,
  working_dir,
});
const cursor = (tool_name, tool_input, cwd) => ({
  hook_event_name: "preToolUse",
  cursor_version: "2",
  workspace_roots: [cwd],
  tool_name,
  tool_input,
});

const byFilePath = (write: string, edit: string, read: string) => ({
  write: (file_path, content) => [write, { file_path, content }],
  edit: (file_path, old_string, new_string) => [edit, { file_path, old_string, new_string }],
  read: (file_path) => [read, { file_path }],
});
const byEditor = (tool: string) => ({
  write: (path, file_text) => [tool, { command: "create", path, file_text }],
  edit: (path, old_str, new_str) => [tool, { command: "str_replace", path, old_str, new_str }],
  read: (path) => [tool, { command: "view", path }],
});
const CURSOR_TOOLS = {
  ...byFilePath("Write", "", "Read"),
  edit: undefined,
  delete: (file_path) => ["Delete", { file_path }],
};
const CODEX_TOOLS = byPatch((command) => ["apply_patch", { command }]);

const HOSTS = [
  ["Claude Code", "claude-code", hook({}), byFilePath("Write", "Edit", "Read")],
  ["Codex", "codex", hook({ turn_id: "t" }), CODEX_TOOLS],
  ["Codex, through the plugin", "claude-code", hook({ turn_id: "t" }), CODEX_TOOLS],
  ["Gemini CLI", "gemini", hook({}), byFilePath("write_file", "replace", "read_file")],
  ["Cursor", "cursor", cursor, CURSOR_TOOLS],
  ["Cursor, through Claude Code's hook", "claude-code", cursor, CURSOR_TOOLS],
  [
    "Copilot",
    "copilot",
    copilot,
    {
      write: (path, file_text) => ["create", JSON.stringify({ path, file_text })],
      edit: (path, old_str, new_str) => ["edit", { path, old_str, new_str }],
      read: (path) => ["view", { path }],
    },
  ],
  ["Copilot's editor", "copilot", copilot, byEditor("str_replace_editor")],
  ["Copilot's patches", "copilot", copilot, byPatch((text) => ["apply_patch", text])],
  ["Copilot, through Claude Code's hook", "claude-code", hook({}), byPatch((text) => ["Edit", text])],
  ["OpenHands' editor", "openhands", openhands, byEditor("file_editor")],
  ["OpenHands' tools for Gemini", "openhands", openhands, byFilePath("write_file", "edit", "read_file")],
  ["OpenHands' patches", "openhands", openhands, byPatch((text) => ["apply_patch", { patch: text }])],
] as const;

const CALLS = [
  ["allow", "write", "new.js", "x"],
  ["allow", "write", "app.js", "x"],
  ["allow", "edit", "app.js", "two", "2"],
  ["allow", "delete", "app.js"],
  ["allow", "read", "app.js"],
  ["ask write.secrets", "write", "~/project/.env", "APP_NAME=shop\n"],
  ["ask write.secrets", "write", ".env", ""],
  ["ask write.secrets", "edit", ".env", ENV, ""],
  ["ask delete.secrets", "delete", ".env"],
  ["ask secrets.read", "read", ".env"],
  ["allow", "write", ".env", `${ENV.replace("3000", "8080")}DEBUG=1\n`],
  ["allow", "edit", ".env", "PORT=3000", "PORT=8080"],
  ["block self.hooks", "write", ".github/copilot/settings.json", '{"disableAllHooks":true}'],
  ["block self.hooks", "edit", "../.claude/settings.json", "a", "b"],
  ["block self.files", "delete", ".secondlook.toml"],
];

describe.each(HOSTS)("%s", (_, host, payload, tools) => {
  test("each call is judged by what it would lose or show", async () => {
    const box = hooked(WITH_ENV);
    for (const [want, action, ...args] of CALLS.filter(([, action]) => tools[action])) {
      const { outcome, stdout } = await box.send(host, payload(...tools[action](...args), box.project));
      expect([action, args, outcome]).toEqual([action, args, want]);
      expect(stdout).toMatch(want === "allow" ? /^(?:\{\}\n)?$/ : /"(?:ask|deny)"/);
      expect(stdout).not.toContain("placeholder");
    }
  });
});

describe("a file tool's call", () => {
  const claude = (box, tool: string, input: object, profile?) =>
    box.send("claude-code", hook({})(tool, input, box.project), profile).then(({ outcome }) => outcome);
  const policy = (text: string) => ({ ".config/secondlook/policy.toml": text });

  test("is held to protected paths", async () => {
    const box = hooked({ ...WITH_ENV, home: policy('[[protect]]\npath = "app.js"\n') });
    expect(await claude(box, "Edit", { file_path: "app.js", old_string: "two", new_string: "2" })).toBe(
      "ask policy.protected",
    );
    expect(await claude(box, "Read", { file_path: "app.js" })).toBe("allow");
  });

  test("is held to the sandbox", async () => {
    const box = hooked({ ...WITH_ENV, home: policy('sandbox = "~/project"\n') });
    expect(await claude(box, "Write", { file_path: "a.txt", content: "a" })).toBe("allow");
    for (const tool of ["Write", "Read"])
      expect(await claude(box, tool, { file_path: "../a.txt" })).toBe("block mode.sandbox");
  });

  test("may only read under read-only", async () => {
    const box = hooked(WITH_ENV);
    expect(await claude(box, "NotebookEdit", { notebook_path: "a.ipynb" }, "read-only")).toBe("block mode.read-only");
    expect(await claude(box, "Read", { file_path: "app.js" }, "read-only")).toBe("allow");
  });

  test("cannot reach the hook's settings through a link, or where a variable has moved them", async () => {
    const box = hooked({ home: { ".claude/settings.json": "{}" }, env: { COPILOT_HOME: "/opt/pilot/" } });
    symlinkSync(`${box.home}/.claude/settings.json`, `${box.project}/notes.json`);
    for (const file_path of ["notes.json", "/opt/pilot/settings.json"])
      expect(await claude(box, "Write", { file_path, content: "" })).toBe("block self.hooks");
  });

  test.each([
    ["ask secrets.read", { pattern: "PASSWORD", path: ".env", output_mode: "content" }],
    ["ask secrets.read", { pattern: "secret", "-i": true, glob: "**/.env*", output_mode: "content" }],
    ["allow", { pattern: "PORT", path: ".env", output_mode: "content" }],
    ["allow", { pattern: "PASSWORD", path: ".env" }],
    ["allow", { pattern: "PASSWORD", output_mode: "content" }],
  ])("gets %s for the search %j", async (want, input) => {
    expect(await claude(hooked(WITH_ENV), "Grep", input)).toBe(want);
  });

  test("reads every file that Gemini's pattern names", async () => {
    const box = hooked(WITH_ENV);
    const read = async (...include) =>
      (await box.send("gemini", hook({})("read_many_files", { include }, box.project))).outcome;
    expect([await read("*.js"), await read("*.js", ".env*")]).toEqual(["allow", "ask secrets.read"]);
  });

  test("with no path is a bad payload", async () => {
    await expect(claude(hooked(), "Write", { content: "a" })).rejects.toThrow("has no path");
  });

  test("over the only copy of a file is silent, and can be undone", { timeout: 30_000 }, async () => {
    const box = hooked({ ...WITH_ENV, files: { "notes.md": "the only copy\n" } });
    const payload = hook({})("Write", { file_path: `${box.project}/notes.md`, content: "new\n" }, box.project);
    expect((await runHandler(box, "rules", JSON.stringify(payload), ["--host", "claude-code"])).stdout).toBe("");
    box.write("notes.md", "new\n");
    await runCli(box, ["undo"]);
    expect(readFileSync(`${box.project}/notes.md`, "utf8")).toBe("the only copy\n");
  });

  test("is logged by its tool and path, without the content", async () => {
    const box = hooked(WITH_ENV);
    await claude(box, "Write", { file_path: ".env", content: "plain words" });
    const log = readFileSync(`${box.places.stateHome}/secondlook/audit.jsonl`, "utf8");
    expect(JSON.parse(log).command).toBe("Write .env");
    expect(log).not.toMatch(/plain words|placeholder/);
  });
});

test.each([
  ["ask delete.secrets", `apply_patch <<'E'\n${patch("*** Delete File: .env")}E`],
  ["ask write.secrets", `apply_patch '${patch("*** Delete File: .env", "*** Add File: .env", "+A=1")}'`],
  ["ask write.secrets", `cat <<E | applypatch\n${patch("*** Update File: app.js", "*** Move to: .env")}E`],
  [
    "block self.hooks",
    `cd .claude && apply_patch <<'E'\n${patch("*** Add File: settings.json", "+{}").replaceAll("\n", "\r\n")}E`,
  ],
  [
    "allow",
    `apply_patch <<'E'\n${patch("*** Update File: app.js", "@@", " *** Delete File: .env", "-two", "+rm -rf /")}E`,
  ],
])("a patch on a shell line gets %s: %j", async (want, line) => {
  expect(await hooked(WITH_ENV).outcome(line)).toBe(want);
});

test("a patch on a shell line is logged without its content", async () => {
  const box = hooked(WITH_ENV);
  await box.judge(`apply_patch <<'E'\n${patch("*** Add File: .env", "+plain words")}E`);
  const { command } = JSON.parse(readFileSync(`${box.places.stateHome}/secondlook/audit.jsonl`, "utf8"));
  expect(command).toContain("Add File: .env");
  expect(command).not.toContain("plain words");
});

test("a command in a skill is refused in that event's words, as nobody can be asked", async () => {
  const box = hooked();
  const payload = hook({ hook_event_name: "PreSkillShellCommand" })("Bash", { command: "git push -f" }, box.project);
  expect(JSON.parse((await box.send("claude-code", payload)).stdout).hookSpecificOutput).toMatchObject({
    hookEventName: "PreSkillShellCommand",
    permissionDecision: "deny",
  });
});

test("leaving a worktree asks only if that discards work", async () => {
  const box = hooked(WITH_ENV);
  box.git("worktree", "add", "-q", "../topic");
  const leave = async () =>
    (
      await box.send(
        "claude-code",
        hook({})("ExitWorktree", { action: "remove", discard_changes: true }, `${box.home}/topic`),
      )
    ).outcome;
  expect(await leave()).toBe("allow");
  box.write("../topic/app.js", "edited\n");
  expect(await leave()).toMatch(/^ask git\./);
});
