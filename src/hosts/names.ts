import { AGENT_INDEX, type AgentName } from "../agents/index.ts";

export const TERMINAL = "secure-terminal";
/** The agents that call a handler. OpenCode loads a plugin. */
export const AGENTS = (Object.keys(AGENT_INDEX) as AgentName[]).filter((name) => name !== "opencode");
export const SHELLS = ["zsh", "bash", "fish"] as const;
export const INSTALL_HOSTS = [TERMINAL, ...SHELLS, ...AGENTS, "opencode"] as const;

export type InstallHost = (typeof INSTALL_HOSTS)[number];
export type ShellName = (typeof SHELLS)[number];
export type HostName = typeof TERMINAL | AgentName | ShellName;

export const isShell = (host: string): host is ShellName => SHELLS.includes(host as ShellName);
