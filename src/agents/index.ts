// Written by `npx tsx scripts/agent-index.ts`, so that a line is judged without loading every agent. Do not edit.
import type { Agent } from "./shared/agent.ts";

type Entry = Pick<Agent, "home" | "ownFiles"> & { load(): Promise<{ default: Agent }> };

// biome-ignore format: one row for each agent
export const AGENT_INDEX = {
  "claude-code": { load: () => import("./claude-code.ts"), home: {"folder":".claude","movedBy":"CLAUDE_CONFIG_DIR"}, ownFiles: [".claude/",".claude/settings*",".claude/plugins/installed_plugins.json",".claude/plugins/**/secondlook**","managed-settings.json","etc/claude-code/**"] },
  "cline": { load: () => import("./cline.ts"), home: {"folder":".cline","movedBy":"CLINE_DIR"}, ownFiles: [".cline/",".cline/hooks/**",".clinerules/hooks/**","Documents/Cline/Hooks/**"] },
  "codex": { load: () => import("./codex.ts"), home: {"folder":".codex","movedBy":"CODEX_HOME"}, ownFiles: [".codex/",".codex/hooks.json",".codex/config.toml","etc/codex/**"] },
  "copilot": { load: () => import("./copilot.ts"), home: {"folder":".copilot","movedBy":"COPILOT_HOME"}, ownFiles: [".copilot/",".copilot/hooks",".copilot/hooks/*.json",".copilot/settings*",".copilot/config.json",".github/hooks/",".github/hooks/*.json",".github/copilot/settings*",".github/copilot/config.json"] },
  "cursor": { load: () => import("./cursor.ts"), home: {"folder":".cursor"}, ownFiles: [".cursor/",".cursor/hooks.json","etc/cursor/**"] },
  "gemini": { load: () => import("./gemini.ts"), home: {"folder":".gemini","parentMovedBy":"GEMINI_CLI_HOME"}, ownFiles: [".gemini/",".gemini/settings*",".gemini/trustedFolders.json","etc/gemini-cli/**"] },
  "kimi": { load: () => import("./kimi.ts"), home: {"folder":".kimi-code","movedBy":"KIMI_CODE_HOME"}, ownFiles: [".kimi-code/",".kimi-code/config.toml"] },
  "opencode": { load: () => import("./opencode.ts"), home: {"folder":".config/opencode","parentMovedBy":"XDG_CONFIG_HOME"}, ownFiles: [".opencode/",".config/opencode/","opencode.json","opencode.jsonc","opencode/plugin","opencode/plugins","opencode/plugin/secondlook*","opencode/plugins/secondlook*",".opencode/plugin",".opencode/plugins",".opencode/plugin/secondlook*",".opencode/plugins/secondlook*"] },
  "openhands": { load: () => import("./openhands.ts"), home: {"folder":".openhands","movedBy":"OH_PERSISTENCE_DIR"}, ownFiles: [".openhands/",".openhands/hooks.json"] },
  "pi": { load: () => import("./pi.ts"), home: {"folder":".pi/agent","movedBy":"PI_CODING_AGENT_DIR"}, ownFiles: [".pi/",".pi/agent/",".pi/settings.json",".pi/agent/settings.json",".pi/agent/extensions/",".pi/agent/extensions/secondlook*"] },
  "qwen": { load: () => import("./qwen.ts"), home: {"folder":".qwen","movedBy":"QWEN_HOME"}, ownFiles: [".qwen/",".qwen/settings*",".qwen/.env",".qwen/trustedFolders.json","etc/qwen-code/**"] },
} satisfies Record<string, Entry>;

export type AgentName = keyof typeof AGENT_INDEX;

export const loadAgent = async (name: AgentName): Promise<Agent> => (await AGENT_INDEX[name].load()).default;
