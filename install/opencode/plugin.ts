// One plugin for both lines of OpenCode: version 1 calls `server`, version 2 calls `setup`.
// Export nothing else: version 1 takes every export for a plugin.
import type { Plugin } from "@opencode/plugin";
import type { PluginModule } from "@opencode-ai/plugin";
import { lineIn, objectIn } from "../../src/hosts/agents/payload.ts";
import { denial } from "../../src/hosts/agents/reasons.ts";
import { judgeInProcess, type PluginOptions } from "../../src/hosts/in-process.ts";

/**
 * Throws unless the call is allowed. Version 1 cannot ask. Version 2 can, but runs the command unasked when nobody
 * is present and its own rules allow it, or when the line is only a redirect.
 */
async function check(input: unknown, directory: string, options: PluginOptions | undefined): Promise<void> {
  const read = () => {
    const fields = objectIn(input, "the tool's input");
    return lineIn(fields, directory, fields.workdir);
  };
  const answer = await judgeInProcess("opencode", read, options);
  if (answer.verdict !== "allow") throw new Error(denial(answer));
  if (answer.message) console.error(`secondlook: ${answer.message}`);
}

export default {
  id: "secondlook",
  server: async ({ directory }, options) => ({
    async "tool.execute.before"({ tool }, { args }) {
      if (tool === "bash") await check(args, directory, options);
    },
  }),
  async setup({ tool, location, options }) {
    await tool.hook("execute.before", async (call) => {
      if (call.tool === "shell") await check(call.input, location.directory, options);
    });
  },
} satisfies PluginModule & Plugin.Plugin;
