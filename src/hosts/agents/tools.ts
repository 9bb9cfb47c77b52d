import type { AgentName } from "../names.ts";

/** `edit` includes the editors whose `command` field says whether they view, create or change a file. */
export type ToolKind = "shell" | "write" | "edit" | "delete" | "patch" | "read" | "search" | "leave-worktree";

/** A host's tools by name. Its hook is installed for these, and has no opinion on any other. */
export type Tools = Readonly<Record<string, ToolKind>>;

export const TOOLS: Readonly<Record<AgentName | "opencode", Tools>> = {
  "claude-code": {
    Bash: "shell",
    PowerShell: "shell",
    Monitor: "shell",
    Write: "write",
    Edit: "edit",
    MultiEdit: "edit",
    NotebookEdit: "edit",
    Read: "read",
    Grep: "search",
    ExitWorktree: "leave-worktree",
  },
  codex: { Bash: "shell", apply_patch: "patch" },
  gemini: {
    run_shell_command: "shell",
    write_file: "write",
    replace: "edit",
    read_file: "read",
    read_many_files: "read",
    grep_search: "search",
    search_file_content: "search",
  },
  // Its shell commands raise an event of their own.
  cursor: { Write: "write", Delete: "delete", Read: "read", Grep: "search" },
  copilot: {
    bash: "shell",
    powershell: "shell",
    local_shell: "shell",
    create: "write",
    edit: "edit",
    str_replace_editor: "edit",
    apply_patch: "patch",
    view: "read",
    grep: "search",
    rg: "search",
  },
  // Its `grep` gives only the names of files.
  openhands: {
    terminal: "shell",
    execute_bash: "shell",
    file_editor: "edit",
    str_replace_editor: "edit",
    write_file: "write",
    edit: "edit",
    apply_patch: "patch",
    read_file: "read",
  },
  opencode: {
    bash: "shell",
    shell: "shell",
    write: "write",
    edit: "edit",
    multiedit: "edit",
    apply_patch: "patch",
    patch: "patch",
    read: "read",
    grep: "search",
  },
};

export const kindOf = (tools: Tools, name: string): ToolKind | undefined =>
  Object.hasOwn(tools, name) ? tools[name] : undefined;
