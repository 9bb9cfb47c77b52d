import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import claudeCode from "../../src/agents/claude-code.ts";
import openhands from "../../src/agents/openhands.ts";
import { inPackage } from "../../src/setup/build/package-root.ts";
import { handlerPath } from "../../src/setup/executables.ts";
import { runIn } from "../support/run.ts";
import { sandbox } from "../support/sandbox.ts";

const read = (path: string) => readFileSync(inPackage(`install/plugins/${path}`), "utf8");

test("the catalogue's plugins have this release's manifest, and a skill", () => {
  const { plugins } = JSON.parse(read(".claude-plugin/marketplace.json"));
  expect(plugins).toHaveLength(2);
  for (const { name, source } of plugins) {
    expect(JSON.parse(read(`${source}/.claude-plugin/plugin.json`))).toMatchObject({ name, version: manifest.version });
    expect(read(`${source}/skills/${name}/SKILL.md`)).toContain(`---\nname: ${name}\n`);
  }
});

test.each(["secondlook", "secondlook-read-only"])("%s is called whenever an installed hook is", (plugin) => {
  const shared = JSON.parse(read(`${plugin}/hooks/hooks.json`)).hooks;
  // OpenHands refuses a file with an event that it does not know.
  const claudeOnly = JSON.parse(
    read(`${plugin}/${JSON.parse(read(`${plugin}/.claude-plugin/plugin.json`)).hooks}`),
  ).hooks;
  expect(Object.keys(shared)).toEqual(["PreToolUse", "PostToolUse", "UserPromptSubmit"]);
  for (const { name, tools } of [...claudeCode.events, ...openhands.events]) {
    for (const tool of tools ?? []) {
      const [{ matcher }] = { ...shared, ...claudeOnly }[name];
      expect(tool.replace(".*", "any")).toMatch(new RegExp(`^(?:${matcher})$`));
    }
  }
});

describe.each([
  ["claude-code", "Bash"],
  ["openhands", "terminal"],
])("in %s", (host, tool) => {
  /** Runs the plugin's hook as the host would. The command is only data on its stdin. */
  async function isDenied(plugin: string, command: string, handler = `exec ${handlerPath("rules")}`) {
    const box = sandbox();
    const script = `#!/bin/sh\n${handler} --system-root ${box.systemRoot} "$@"\n`;
    box.write(`${box.places.dataHome}/secondlook/bin/secondlook-rules`, script, 0o755);
    const groups = JSON.parse(read(`${plugin}/hooks/hooks.json`)).hooks.PreToolUse;
    const { hooks } = groups.find(({ matcher }) => matcher.split("|").includes(tool));
    const input = JSON.stringify((host === "openhands" ? openhands : claudeCode).dialect.sample(command, box.project));
    const { stdout, exitCode } = await runIn(box, "/bin/sh", ["-c", hooks[0].command], {
      input,
      env: { PATH: "/none" },
    });
    const reply = JSON.parse(String(stdout) || "{}");
    return (
      exitCode === 2 ||
      (host === "openhands" ? reply.decision : reply.hookSpecificOutput?.permissionDecision) === "deny"
    );
  }

  test.each([
    ["secondlook", "npm install", false],
    ["secondlook", "rm -rf /etc", true],
    ["secondlook-read-only", "ls -l | grep x", false],
    ["secondlook-read-only", "npm install", true],
    ["secondlook-read-only", "ls > files", true],
  ])("%s on %j denies: %s", async (plugin, command, denied) => {
    expect(await isDenied(plugin, command)).toBe(denied);
  });

  test("only the read-only plugin fails closed", async () => {
    expect(await isDenied("secondlook", "ls", "false")).toBe(false);
    expect(await isDenied("secondlook-read-only", "ls", "false")).toBe(true);
  });
});
