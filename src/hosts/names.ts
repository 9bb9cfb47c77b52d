export const TERMINAL = "secure-terminal";
export const AGENTS = ["claude-code", "openhands", "codex", "gemini", "cursor", "copilot"] as const;
export const SHELLS = ["zsh", "bash", "fish"] as const;
/** OpenCode loads a plugin, and the others call a handler. */
export const INSTALL_HOSTS = [TERMINAL, ...SHELLS, ...AGENTS, "opencode"] as const;

export type InstallHost = (typeof INSTALL_HOSTS)[number];
export type AgentName = (typeof AGENTS)[number];
export type ShellName = (typeof SHELLS)[number];
export type HostName = typeof TERMINAL | AgentName | ShellName;

export const isShell = (host: string): host is ShellName => SHELLS.includes(host as ShellName);
