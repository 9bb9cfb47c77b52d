import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { agentIndex } from "../../scripts/agent-index.ts";
import { AGENT_INDEX, loadAgent } from "../../src/agents/index.ts";
import { agentFolder, hookFiles } from "../../src/setup/agents/hook-files.ts";
import { hooked } from "../hosts/agents/support.ts";

test("the index is current: npx tsx scripts/agent-index.ts", async () => {
  expect(readFileSync(new URL("../../src/agents/index.ts", import.meta.url), "utf8")).toBe(await agentIndex());
});

test.each(Object.keys(AGENT_INDEX))("no agent may change a file that holds %s's hook or turns it off", async (name) => {
  const agent = await loadAgent(name);
  for (const env of [{}, { [agent.home.movedBy ?? "UNUSED"]: "/opt/moved" }]) {
    const box = hooked({ env });
    const own = agentFolder(agent, box.home, env);
    const switches = agent.offSwitches({ own, project: box.project, etc: "/etc" });
    for (const file_path of [
      ...hookFiles(agent, own).map(({ path }) => path),
      ...switches.flatMap(({ files }) => files),
    ]) {
      const write = { cwd: box.project, tool_name: "Write", tool_input: { file_path, content: "" } };
      expect([file_path, (await box.send("claude-code", write)).outcome]).toEqual([file_path, "block self.hooks"]);
    }
  }
});
