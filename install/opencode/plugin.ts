// One plugin for both lines of OpenCode: version 1 calls `server`, version 2 calls `setup`.
// Export nothing else: version 1 takes every export for a plugin.
import type { Plugin } from "@opencode/plugin";
import type { PluginModule } from "@opencode-ai/plugin";
import { lineOf, type ToolCall } from "../../src/hosts/agents/calls.ts";
import { denial } from "../../src/hosts/agents/reasons.ts";
import { TOOLS } from "../../src/hosts/agents/tools.ts";
import { judgeInProcess, type PluginOptions } from "../../src/hosts/in-process.ts";

/**
 * Throws unless the call is allowed. Version 1 cannot ask. Version 2 can, but runs the command unasked when nobody
 * is present and its own rules allow it, or when the line is only a redirect.
 */
async function check(call: ToolCall, options: PluginOptions | undefined): Promise<void> {
  const read = (home: string | undefined) => lineOf(call, TOOLS.opencode, home);
  const answer = await judgeInProcess("opencode", read, options);
  if (answer.verdict !== "allow") throw new Error(denial(answer));
  if (answer.message) console.error(`secondlook: ${answer.message}`);
}

export default {
  id: "secondlook",
  server: async ({ directory }, options) => ({
    async "tool.execute.before"({ tool }, { args }) {
      await check({ name: tool, input: args, cwd: directory }, options);
    },
  }),
  async setup({ tool, location, options }) {
    await tool.hook("execute.before", async (call) => {
      await check({ name: call.tool, input: call.input, cwd: location.directory }, options);
    });
  },
} satisfies PluginModule & Plugin.Plugin;
