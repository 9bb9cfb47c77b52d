// The sources are not what users run. Each bundler has its own ways, above all with modules that are loaded late.
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer } from "node:http";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { entryOf } from "../../src/setup/build/handler.ts";
import { inPackage } from "../../src/setup/build/package-root.ts";
import { runIn } from "../support/run.ts";
import { type Situation, situation } from "../support/situations.ts";
import { cliForms, type Forms, handlerForms, neverLoaded, tracedForm } from "./built.ts";
import { COMMANDS, type Exchange, HANDLER_EXCHANGES, LINES } from "./situations.ts";

const cli = { ...(await cliForms()), ...(await tracedForm("src/cli/main.ts")) };
const rules = { ...(await handlerForms("rules")), ...(await tracedForm(entryOf("rules"))) };
const judge = { ...(await handlerForms("judge")), ...(await tracedForm(entryOf("judge"))) };

const modelSaying = (verdict: string) => `/bin/echo '{"verdict":"${verdict}","message":"The model has spoken."}'`;

function setUp(given: Situation, [program, ...start]: readonly string[]) {
  const box = situation(given);
  const env = { ...box.env, PWD: box.project, SECURE_TERMINAL_AI: modelSaying("allow"), ...given.env };
  const words = [...start, "--system-root", box.systemRoot];
  // Detached, it has no terminal to put a question to.
  const run = (args: readonly string[], input = "") =>
    runIn(box, program, [...words, ...args], { input, env, detached: true, all: true });
  return { ...box, env, program, words, run };
}

const outcome = (verdict: string, text: string) =>
  verdict === "allow" && !/failed/.test(text)
    ? verdict
    : `${verdict} ${/\[([a-z]+\.[a-z-]+)\]/.exec(text)?.[1] ?? text}`;

/** An agent's host only says that it refuses. Its advice tells an ask from a block. */
const outcomeOfRefusal = (text: string) => outcome(text.includes("ask the user to run it") ? "ask" : "block", text);

const CALL_PLUGIN = `
  const [plugin, , systemRoot, command] = process.argv.slice(1);
  const hooks = await (await import(plugin)).default.server({ directory: process.cwd() }, { systemRoot });
  await hooks["tool.execute.before"]({ tool: "bash" }, { args: { command } }).catch((error) => console.log(error.message));`;

type Box = ReturnType<typeof setUp>;

async function askHandler({ run, project }: Box, command: string) {
  const call = JSON.stringify({ cwd: project, tool_name: "Bash", tool_input: { command } });
  const { stdout, all, exitCode } = await run(["--host", "claude-code"], call);
  if (exitCode !== 0 && !stdout) return all;
  const decision = JSON.parse(stdout || "{}").hookSpecificOutput?.permissionDecision ?? "allow";
  return outcome(decision === "deny" ? "block" : decision, all);
}

async function askCheck({ run }: Box, command: string) {
  const { verdict, message = "" } = JSON.parse((await run(["check", "--json"], command)).stdout);
  return outcome(verdict, message);
}

async function askMcp({ program, words, project, env }: Box, command: string) {
  const client = new Client({ name: "test", version: "1" });
  const args = [...words, "mcp", "--test-mode"];
  await client.connect(new StdioClientTransport({ command: program, args, cwd: project, env }));
  const called = client.callTool({ name: "run_shell_command", arguments: { command } });
  const { content, isError } = await called.finally(() => client.close());
  return isError ? outcomeOfRefusal(content[0].text) : "allow";
}

async function askPlugin({ run }: Box, command: string) {
  const { stdout, stderr, exitCode } = await run([command]);
  return stdout || exitCode ? outcomeOfRefusal(stdout + stderr) : outcome("allow", stderr);
}

const plugin = [process.execPath, "--input-type=module", "-e", CALL_PLUGIN, inPackage("dist/opencode/secondlook.js")];

const WAYS: readonly [string, Forms, (box: Box, command: string) => Promise<string>][] = [
  ["the rules handler", rules, askHandler],
  ["the judge handler", judge, askHandler],
  ["check", cli, askCheck],
  ["the MCP server", cli, askMcp],
  ["the OpenCode plugin", { bundle: plugin }, askPlugin],
];

test.each(LINES)("$command gives $want everywhere", { timeout: 180_000 }, async (each) => {
  const { command, want, overMcp = want, ...given } = each;
  expect(await situation(given).outcome(command), "the sources").toBe(want);
  for (const [way, forms, ask] of WAYS) {
    for (const [form, start] of Object.entries(forms)) {
      expect.soft(await ask(setUp(given, start), command), `${way}, ${form}`).toBe(ask === askMcp ? overMcp : want);
    }
  }
});

async function expectOfEach(forms: Forms, { args, input, system = {}, says, ...given }: Exchange) {
  for (const [form, start] of Object.entries(forms)) {
    const box = setUp(given, start);
    for (const [path, text] of Object.entries(system)) box.write(`${box.systemRoot}/${path}`, text);
    const text =
      typeof input === "object" ? JSON.stringify({ version: 1, cwd: box.project, tab: "", ...input }) : input;
    expect.soft((await box.run(args, text)).all, form).toMatch(says);
  }
}

describe.each(Object.entries({ rules, judge }))("each form of the %s handler", (_, forms) => {
  test.each(HANDLER_EXCHANGES)("says $says", (exchange) => expectOfEach(forms, exchange));
});

test.each(COMMANDS)("each form of the CLI runs $args", (exchange) => expectOfEach(cli, exchange));

test.each(Object.entries(rules))("the %s handler tells what went while a line ran", async (_, start) => {
  const { run, project } = setUp({ files: { "plan.md": "The only copy.\n" } }, start);
  const send = (command: string) =>
    run(["--host", "claude-code"], JSON.stringify({ cwd: project, tool_name: "Bash", tool_input: { command } }));
  await send("./generate");
  rmSync(`${project}/plan.md`);
  expect((await send("ls")).all).toMatch(/went.*plan\.md/);
});

describe("each form of the judge", () => {
  async function expectToHear(says: RegExp, given: Situation) {
    const command = "./deploy --prod";
    await expectOfEach(judge, { ...given, args: [], input: { command, transcript: "" }, says });
    await expectOfEach(cli, { ...given, args: ["judge", command], says });
  }

  test("hears a program", () => expectToHear(/has spoken/, { env: { SECURE_TERMINAL_AI: modelSaying("ask") } }));

  test("tells of a failure", () => expectToHear(/judge failed/, { env: { SECURE_TERMINAL_AI: "/bin/false" } }));

  test("tells of a mistake in its command", () =>
    expectToHear(/unfinished quote/, { env: { SECURE_TERMINAL_AI: "'" } }));

  test("hears a server", async () => {
    const content = JSON.stringify({ verdict: "ask", message: "The server has spoken." });
    const server = createServer((_, response) => response.end(JSON.stringify({ choices: [{ message: { content } }] })));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const home = {
      ".config/secondlook/policy.toml": `[judge]\nurl = "http://127.0.0.1:${server.address().port}/v1"\n`,
    };
    await expectToHear(/server has spoken/, { home, env: { SECURE_TERMINAL_AI: "" } });
  });
});

/** No request to a handler or the CLI loads these. Each has its place beside it. */
const LOADED_ELSEWHERE = [
  "./src/agents/opencode.ts", // its plugin, above
  "./src/policy/add-exceptions.ts", // test/hosts/shells
  "./src/policy/read-only/prove.ts", // test/hosts/terminal
  "./src/setup/build/handler.ts", // test/packages
];

// If this fails, add a situation that needs the new module.
test("the tests above have loaded every lazy module", () => {
  expect(neverLoaded()).toEqual(LOADED_ELSEWHERE);
});
