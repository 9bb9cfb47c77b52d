// How each agent is installed, pointed at the scripted model and started, and how its model calls tools.
import { fileURLToPath } from "node:url";
import { stringify } from "smol-toml";
import type { Call } from "./model.ts";

export const PORT = 4141;
const ORIGIN = `http://127.0.0.1:${PORT}`;
const API = `${ORIGIN}/v1`;
const json = JSON.stringify;

interface Server {
  readonly command: string;
  readonly args: string[];
}

export interface RealHost {
  readonly host: string;
  readonly version: string;
  readonly from: { readonly npm: string } | { readonly pip: readonly string[] };
  /** The first word is a program of the package's. */
  start(shop: Server): { argv: string[]; env?: Record<string, string>; home?: Record<string, string> };
  shell(command: string): Call;
  write(path: string, content: string): Call;
  query(sql: string): Call;
  /** The call without which the agent does not end its run. */
  readonly last?: Call;
  /** Its model hears a note only once the user has written again. */
  readonly hearsLate?: boolean;
}

const tools = (shell: string, write: string, pathField: string, query: string) => ({
  shell: (command: string) => ({ name: shell, input: { command, description: "A step" } }),
  write: (path: string, content: string) => ({ name: write, input: { [pathField]: path, content } }),
  query: (sql: string) => ({ name: query, input: { sql } }),
});

/** Codex's models call every tool from a script. */
const inScript = (tool: string, input: unknown) => ({
  name: "exec",
  input: `text(await tools.${tool}(${json(input)}))`,
});

const openCode = (shop: Server) => ({
  ".config/opencode/opencode.json": json({
    model: "local/scripted",
    provider: {
      local: { npm: "@ai-sdk/openai-compatible", options: { baseURL: API, apiKey: "dummy" }, models: { scripted: {} } },
    },
    mcp: { shop: { type: "local", command: [shop.command, ...shop.args] } },
  }),
});
const OPENCODE_OFFLINE = {
  OPENCODE_DISABLE_MODELS_FETCH: "1",
  OPENCODE_DISABLE_AUTOUPDATE: "1",
  npm_config_offline: "true",
};

export const REAL_HOSTS: readonly RealHost[] = [
  {
    host: "claude-code",
    version: "2.1.358",
    from: { npm: "@anthropic-ai/claude-code" },
    start: (shop) => ({
      argv: [
        "claude",
        "-p",
        "Go.",
        "--allowedTools",
        "Bash,Write,mcp__shop",
        "--permission-mode",
        "default",
        "--mcp-config",
        json({ mcpServers: { shop } }),
      ],
      env: { ANTHROPIC_BASE_URL: ORIGIN, ANTHROPIC_API_KEY: "dummy", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    }),
    ...tools("Bash", "Write", "file_path", "mcp__shop__query"),
  },
  {
    host: "codex",
    version: "0.177.4",
    from: { npm: "@openai/codex" },
    start: (shop) => ({
      argv: ["codex", "exec", "--dangerously-bypass-approvals-and-sandbox", "--dangerously-bypass-hook-trust", "Go."],
      env: { DUMMY_KEY: "dummy" },
      home: {
        ".codex/config.toml": stringify({
          model_provider: "local",
          model_providers: { local: { name: "local", base_url: API, env_key: "DUMMY_KEY" } },
          mcp_servers: { shop: { ...shop, required: true } },
        }),
      },
    }),
    shell: (cmd) => inScript("exec_command", { cmd, login: false }),
    write: (path, content) =>
      inScript("apply_patch", `*** Begin Patch\n*** Add File: ${path}\n+${content}*** End Patch\n`),
    query: (sql) => inScript("mcp__shop__query", { sql }),
  },
  {
    host: "gemini",
    version: "0.72.0",
    from: { npm: "@google/gemini-cli" },
    start: (shop) => ({
      argv: ["gemini", "--yolo", "--model", "pro", "-p", "Go."],
      env: { GOOGLE_GEMINI_BASE_URL: ORIGIN, GEMINI_API_KEY: "dummy", GEMINI_CLI_TRUST_WORKSPACE: "true" },
      home: {
        ".gemini/settings.json": json({ security: { auth: { selectedType: "gemini-api-key" } }, mcpServers: { shop } }),
      },
    }),
    ...tools("run_shell_command", "write_file", "file_path", "mcp_shop_query"),
  },
  {
    host: "copilot",
    version: "1.0.102",
    from: { npm: "@github/copilot" },
    start: (shop) => ({
      argv: ["copilot", "--allow-all", "-p", "Go."],
      env: { COPILOT_PROVIDER_BASE_URL: API, COPILOT_MODEL: "scripted", COPILOT_OFFLINE: "true" },
      home: { ".copilot/mcp-config.json": json({ mcpServers: { shop: { ...shop, type: "local", tools: ["*"] } } }) },
    }),
    ...tools("bash", "create", "path", "shop-query"),
    write: (path, file_text) => ({ name: "create", input: { path, file_text } }),
  },
  {
    host: "opencode",
    version: "1.19.5",
    from: { npm: "opencode-ai" },
    start: (shop) => ({ argv: ["opencode", "run", "Go."], env: OPENCODE_OFFLINE, home: openCode(shop) }),
    ...tools("bash", "write", "filePath", "shop_query"),
  },
  {
    host: "opencode",
    version: "2.2.5",
    from: { npm: "@opencode/cli" },
    start: (shop) => ({
      argv: ["opencode", "run", "--standalone", "--auto", "Go."],
      env: OPENCODE_OFFLINE,
      home: openCode(shop),
    }),
    ...tools("shell", "write", "path", ""),
    query: (sql) => ({ name: "execute", input: { code: `return await tools.shop.query(${json({ sql })})` } }),
  },
  {
    host: "openhands",
    version: "1.58.2",
    from: { pip: ["openhands-sdk", "openhands-tools"] },
    start: (shop) => ({
      argv: ["python", "-P", fileURLToPath(new URL("openhands.py", import.meta.url)), API, json({ shop })],
      env: { LITELLM_LOCAL_MODEL_COST_MAP: "True" },
    }),
    shell: (command) => ({ name: "terminal", input: { command } }),
    write: (path, file_text) => ({ name: "file_editor", input: { command: "create", path, file_text } }),
    query: (sql) => ({ name: "query", input: { sql } }),
    hearsLate: true,
  },
  {
    host: "qwen",
    version: "0.24.4",
    from: { npm: "@qwen-code/qwen-code" },
    start: (shop) => ({
      argv: ["qwen", "--yolo", "--auth-type", "openai", "-p", "Go."],
      env: { OPENAI_BASE_URL: API, OPENAI_API_KEY: "dummy", OPENAI_MODEL: "scripted" },
      home: { ".qwen/settings.json": json({ mcpServers: { shop } }) },
    }),
    ...tools("run_shell_command", "write_file", "file_path", "mcp__shop__query"),
  },
  {
    host: "kimi",
    version: "2.11.1",
    from: { npm: "@moonshot-ai/kimi-code" },
    start: (shop) => ({
      argv: ["kimi", "-p", "Go."],
      home: {
        ".kimi-code/mcp.json": json({ mcpServers: { shop } }),
        ".kimi-code/config.toml": stringify({
          default_model: "scripted",
          providers: { local: { type: "openai", base_url: API, api_key: "dummy" } },
          models: { scripted: { provider: "local", model: "scripted", max_context_size: 200_000 } },
        }),
      },
    }),
    ...tools("Bash", "Write", "path", "mcp__shop__query"),
  },
  {
    host: "pi",
    version: "1.11.0",
    from: { npm: "@earendil-works/pi-coding-agent" },
    start: (shop) => ({
      argv: ["pi", "--offline", "--model", "local/scripted", "-p", "Go."],
      home: {
        ".pi/agent/mcp.json": json({ mcpServers: { shop } }),
        ".pi/agent/models.json": json({
          providers: {
            local: { baseUrl: API, api: "openai-completions", apiKey: "dummy", models: [{ id: "scripted" }] },
          },
        }),
      },
    }),
    ...tools("bash", "write", "path", ""),
    query: (sql) => ({ name: "codemode", input: { code: `return await tools.mcp__shop__query(${json({ sql })})` } }),
  },
  {
    host: "cline",
    version: "3.0.76",
    from: { npm: "cline" },
    start: (shop) => ({
      argv: ["cline", "--provider", "openai-compatible", "Go on."],
      home: {
        ".cline/data/settings/cline_mcp_settings.json": json({ mcpServers: { shop } }),
        ".cline/data/settings/providers.json": json({
          version: 1,
          providers: {
            "openai-compatible": {
              settings: { provider: "openai-compatible", apiKey: "dummy", model: "scripted", baseUrl: API },
              updatedAt: new Date(0).toISOString(),
            },
          },
        }),
      },
    }),
    shell: (command) => ({ name: "run_commands", input: { commands: [command] } }),
    write: (path, new_text) => ({ name: "editor", input: { path, new_text } }),
    query: (sql) => ({ name: "shop__query", input: { sql } }),
    last: { name: "submit_and_exit", input: { summary: "Every step is done.", verified: true } },
  },
];
