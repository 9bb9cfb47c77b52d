export const TERMINAL = "secure-terminal";
export const AGENTS = ["claude-code", "openhands", "codex", "gemini", "cursor", "copilot"] as const;
export const SHELLS = ["zsh", "bash", "fish"] as const;

export type AgentName = (typeof AGENTS)[number];
export type ShellName = (typeof SHELLS)[number];
export type HostName = typeof TERMINAL | AgentName | ShellName;

export const isShell = (host: string): host is ShellName => SHELLS.includes(host as ShellName);
