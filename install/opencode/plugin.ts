// One plugin for both lines of OpenCode: version 1 calls `server`, version 2 calls `setup`.
// Export nothing else: version 1 takes every export for a plugin. Print nothing: it would land on the input box.
import type { Plugin } from "@opencode/plugin";
import type { PluginModule } from "@opencode-ai/plugin";
import { answerInProcess, type PluginOptions } from "../../src/hosts/in-process.ts";

interface Call {
  readonly tool: string;
  readonly input: unknown;
  readonly sessionID: string;
  readonly id: string;
}

/** Throws unless the call is allowed. */
async function answer(event: string, call: Call, cwd: string, options: PluginOptions | undefined) {
  const { tool: tool_name, input: tool_input, sessionID: session_id, id: tool_use_id } = call;
  const payload = { hook_event_name: event, session_id, cwd, tool_name, tool_input, tool_use_id };
  const { denial, ...notes } = await answerInProcess("opencode", payload, options);
  if (denial) throw new Error(denial);
  return notes;
}

export default {
  id: "secondlook",
  async server({ directory, client }, options) {
    async function tell(event: "before" | "after", call: Call) {
      const { forPerson: message, forModel } = await answer(event, call, directory, options);
      if (message) client?.tui.showToast({ body: { message, variant: "warning" } }).catch(() => {});
      return forModel;
    }
    return {
      async "tool.execute.before"(call, { args }) {
        await tell("before", { ...call, id: call.callID, input: args });
      },
      async "tool.execute.after"(call, result) {
        const note = await tell("after", { ...call, id: call.callID, input: call.args });
        // An MCP tool's result comes as the server gave it.
        if (note && "content" in result && Array.isArray(result.content))
          result.content.push({ type: "text", text: note });
        else if (note) result.output += `\n\n${note}`;
      },
    };
  },
  async setup({ tool, location, options }) {
    // A plugin has no way to the screen but a tool's result.
    const waiting = new Map<string, string>();
    await tool.hook("execute.before", async (call) => {
      const { forPerson } = await answer("before", call, location.directory, options);
      if (forPerson) waiting.set(call.id, forPerson);
    });
    await tool.hook("execute.after", async (call) => {
      // An error takes no note, and a script may not pass on the result of a call that it makes.
      const isSeen = call.status === "completed" && !call.codemode;
      const { forModel } = await answer(isSeen ? "after" : "afterUnseen", call, location.directory, options);
      const text = forModel ?? waiting.get(call.id);
      if (!call.codemode) waiting.delete(call.id);
      if (!text || !isSeen) return;
      const { content = [] } = call.result;
      const parts = typeof content === "string" ? [{ type: "text", text: content } as const] : content;
      call.result = { ...call.result, content: [...parts, { type: "text", text }] };
    });
  },
} satisfies PluginModule & Plugin.Plugin;
