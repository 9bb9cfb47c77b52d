// Writes src/agents/index.ts from the descriptions beside it.
import { readdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Agent } from "../src/agents/shared/agent.ts";

const FOLDER = new URL("../src/agents/", import.meta.url);

async function rowOf(file: string): Promise<string> {
  const { home, ownFiles }: Agent = (await import(new URL(file, FOLDER).href)).default;
  const facts = `home: ${JSON.stringify(home)}, ownFiles: ${JSON.stringify(ownFiles)}`;
  return `  "${file.replace(/\.ts$/, "")}": { load: () => import("./${file}"), ${facts} },`;
}

export async function agentIndex(): Promise<string> {
  const files = readdirSync(FOLDER).filter((file) => file.endsWith(".ts") && file !== "index.ts");
  return `// Written by \`npx tsx scripts/agent-index.ts\`, so that a line is judged without loading every agent. Do not edit.
import type { Agent } from "./shared/agent.ts";

type Entry = Pick<Agent, "home" | "ownFiles"> & { load(): Promise<{ default: Agent }> };

// biome-ignore format: one row for each agent
export const AGENT_INDEX = {
${(await Promise.all(files.sort().map(rowOf))).join("\n")}
} satisfies Record<string, Entry>;

export type AgentName = keyof typeof AGENT_INDEX;

export const loadAgent = async (name: AgentName): Promise<Agent> => (await AGENT_INDEX[name].load()).default;
`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(new URL("index.ts", FOLDER), await agentIndex());
