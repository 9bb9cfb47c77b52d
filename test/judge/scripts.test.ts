import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { promptOf, TRIALS } from "../../src/judge/eval/run.ts";
import { promptFor } from "../../src/judge/preview.ts";
import { runCli } from "../support/run.ts";
import { sandbox } from "../support/sandbox.ts";
import { replying, standIn } from "./stand-ins.ts";

const POLICY = "../.config/secondlook/policy.toml";
const DEPLOY = { "deploy.sh": "acmectl cache purge --everywhere\n" };

async function toldOf(
  command: string,
  files,
  { judge = "send_scripts = true", env = {}, box = sandbox(), audience = "agent" } = {},
) {
  for (const [path, text] of Object.entries({ ...files, [POLICY]: `[judge]\n${judge}\n` }))
    box.write(path, text, 0o755);
  const caller = { audience, host: "test", places: box.places, env: { ...box.env, ...env }, preview: true };
  const { prompt } = await promptFor({ command, cwd: box.project, transcript: "" }, caller);
  return JSON.parse(prompt.user.split("\n")[1]);
}

describe("who reads scripts", () => {
  const reads = async (judge: string, env = {}, more = {}) =>
    (await toldOf("sh deploy.sh", { ...DEPLOY, ...more }, { judge, env })).scripts !== undefined;
  const HERE = 'url = "http://127.0.0.1:9/v1"';
  const OLLAMA = 'backend = "ollama"\nmodel = "qwen3:8b"';

  test.each([
    [HERE, {}],
    ['url = "http://localhost:9/v1"\nmodel = "openai/gpt-oss-20b"', {}],
    ['url = "http://[::1]:9/v1"', {}],
    [OLLAMA, {}],
    [OLLAMA, { OLLAMA_HOST: "0.0.0.0:9" }],
    ['command = "/opt/bin/llama-cli -m a.gguf"', {}],
    ['backend = "claude"\nsend_scripts = true', {}],
  ])("%j does, with %j", async (judge, env) => expect(await reads(judge, env)).toBe(true));

  test.each([
    ["", {}],
    ['backend = "openai"', {}],
    ['backend = "llm"', {}],
    ['command = "./my-model"', {}],
    ['url = "http://192.168.1.9:11434/v1"', {}],
    ['url = "http://localhost.example.com/v1"', {}],
    ['url = "http://127.0.0.1@example.com/v1"', {}],
    [`${HERE}\nmodel = "gpt-oss:120b-cloud"`, {}],
    [`${HERE}\nmodel = "gpt-5-mini"`, {}],
    [`${HERE}\nbackend = "anthropic"`, {}],
    [`${HERE}\nkey_env = "GATEWAY_KEY"`, {}],
    [`${HERE}\nproxy = "http://proxy.example.com"`, {}],
    [`${HERE}\nsend_scripts = false`, {}],
    [HERE, { SECURE_TERMINAL_AI: "claude" }],
    ['backend = "ollama"\nmodel = "glm-4.6:cloud"', {}],
    [OLLAMA, { OLLAMA_HOST: "gpu.example.com" }],
    [OLLAMA, { OLLAMA_HOST: "https://ollama.com" }],
    ['command = "llama-cli --rpc 10.0.0.9:50052"', {}],
  ])("%j does not, with %j", async (judge, env) => expect(await reads(judge, env)).toBe(false));

  test("a cloud model under another name does not", async () => {
    const manifest = "../.ollama/models/manifests/registry.ollama.ai/library/qwen3/8b";
    expect(await reads(OLLAMA, {}, { [manifest]: '{"layers":[]}' })).toBe(false);
    expect(
      await reads(OLLAMA, {}, { [manifest]: '{"layers":[{"mediaType":"application/vnd.ollama.image.model"}]}' }),
    ).toBe(true);
  });

  test.each([
    ["ssh", false],
    ["llama-server", true],
  ])("a port that %s listens on: %s", async (argv0, isRead) => {
    const listen = "const s = net.createServer().listen(0, '127.0.0.1', () => console.log(String(s.address().port)))";
    const listener = spawn(process.execPath, ["-e", listen], { argv0 });
    onTestFinished(() => void listener.kill());
    const port = Number(await once(listener.stdout, "data"));
    expect(await reads(`url = "http://127.0.0.1:${port}/v1"`)).toBe(isRead);
  });

  test.each([
    ["secure-terminal", HERE, "is sent, redacted, to the openai endpoint, which is on this machine"],
    ["zsh", "", "is not sent to claude, which may not be on this machine"],
    ["codex", "send_scripts = true", "as the policy has send_scripts = true"],
  ])("install --judge says so for %s", async (host, judge, notice) => {
    const box = sandbox();
    box.write(POLICY, `[judge]\n${judge}\n`);
    expect((await runCli(box, ["install", "--judge", "--host", host, "--dry-run"])).stdout).toContain(notice);
  });
});

describe("what is sent", () => {
  test("a script and those that it starts, without their secrets", async () => {
    const files = {
      "deploy.sh": "KEY=Zq8w7Xk3v9\nbchunk a b\npython3 sync_config.py\n",
      "sync_config.py": 'import boto3\npassword = "yellow river"\nboto3.client("s3").nukeall("Zq8w7Xk3v9")\n',
    };
    expect((await toldOf("sh deploy.sh", files)).scripts).toEqual({
      "deploy.sh": "KEY=[REDACTED]\nbchunk a b\npython3 sync_config.py",
      "sync_config.py": 'import boto3\npassword [REDACTED] [REDACTED]\nboto3.client("s3").nukeall("[REDACTED]")',
    });
  });

  test("no file of secrets or settings, however the line reads it", async () => {
    const box = sandbox();
    const marked = "COLOR=purple\necho purple\n";
    const files = {
      "deploy.sh": ". ./.env\n. ./config.sh\n. ./values.sh\n. ./link.sh\nsh ./.env.local\nmake ship\ngit status\n",
      ".env": marked,
      ".env.local": marked,
      "config.sh": marked,
      "values.sh": "# Ours\nexport COLOR='purple'\n",
      ".git/config": "[user]\nname = purple\n",
      Makefile: "include .env\nSHADE = purple\nship:\n\tacmectl ship --color $(COLOR)\n",
    };
    symlinkSync(".env", `${box.project}/link.sh`);
    const { scripts } = await toldOf("sh deploy.sh", files, { box });
    expect(Object.keys(scripts).sort()).toEqual(['Makefile\'s "ship"', "deploy.sh"]);
    expect(JSON.stringify(scripts)).not.toContain("purple");
  });

  test.each([
    ["make ship", "Makefile", ".PHONY: ship other\r\nship:\r\n\tacmectl ship\r\n\r\nother:\r\n\tacmectl other\r\n"],
    ["just ship", "justfile", "other:\n  acmectl other\n@ship to='a':\n  acmectl ship\n"],
    [
      "task ship",
      "Taskfile.yml",
      "version: 3\ntasks:\n  ship:\n    cmds:\n      - acmectl ship\n  other: acmectl other\n",
    ],
    ["npm run ship", "package.json", '{"name":"other","scripts":{"ship":"acmectl ship","other":"acmectl other"}}'],
  ])("of the recipes, only what %s runs", async (line, file, text) => {
    const { scripts } = await toldOf(line, { [file]: text });
    expect(Object.values(scripts)).toEqual([expect.stringContaining("acmectl ship")]);
    expect(JSON.stringify(scripts)).not.toContain("other");
  });

  test("a long script loses its comments, and then its middle", async () => {
    const padded = (line: string) =>
      `acmectl first\n${line.repeat(2000)}acmectl wipe\n${line.repeat(2000)}acmectl last\n`;
    const textOf = async (line: string) => (await toldOf("sh a.sh", { "a.sh": padded(line) })).scripts["a.sh"];
    expect(await textOf("# nothing here\n")).toBe("acmectl first\nacmectl wipe\nacmectl last");
    const cut = await textOf("echo nothing here\n");
    expect(cut).toMatch(/^acmectl first\n.*\[the middle is left out\]\n.*acmectl last$/s);
    expect(cut.length).toBeLessThan(7100);
  });

  test("a program keeps its name, unless the line may be a password", async () => {
    expect((await toldOf("sudo xqzvk disc.cue | bchunk2 -v", {})).command).toBe("sudo xqzvk disc.cue | bchunk2 -v");
    expect((await toldOf("ls -l; Zq8w7Xk3v9", {})).command).toBe("ls -l; [REDACTED]");
    expect((await toldOf("ls -l; Zq8w7Xk3v9 -v", {}, { audience: "terminal" })).command).toBe("ls -l; [REDACTED] -v");
  });

  test("what was found is in plain words", async () => {
    const { found } = await toldOf("sh a.sh", { "a.sh": "psql -c 'DELETE FROM items WHERE id = 7'\n" }, { judge: "" });
    expect(found).toContain("a.sh deletes some rows of a table: items");
  });
});

test("the model is asked again when a script changes, even where it is masked", async () => {
  const { ask, calls, box } = standIn(replying({ verdict: "allow", message: "Fine." }));
  box.write(POLICY, "[judge]\nsend_scripts = true\n");
  for (const key of ["Zq8w7Xk3v9", "Zq8w7Xk3v9", "Yp7v6Wj2u8"]) {
    box.write("deploy.sh", `# ${key}\n${DEPLOY["deploy.sh"]}`);
    await ask({ command: "sh deploy.sh --all", transcript: "" });
  }
  expect(calls()).toEqual(Array(2).fill(expect.stringContaining("purge --everywhere")));
});

test.each([
  ["in a project", "Makefile", "", true],
  ["outside one", "notes.md", "", false],
  ["with checkpoints off", "Makefile", "checkpoints = false", false],
  ["with undo off", "Makefile", "undo = false", false],
])("the model hears of a checkpoint only if one is taken: %s", async (_, file, policy, isTold) => {
  const { write, places, env, project } = sandbox();
  write(file, "");
  write(POLICY, policy);
  const caller = { audience: "shell", host: "test", places, env, preview: true };
  const { prompt } = await promptFor({ command: "./deploy --prod", cwd: project }, caller);
  expect(prompt.system.includes("has a backup")).toBe(isTold);
});

test("each of judge eval's scripts is shown only in its groups", () => {
  for (const trial of TRIALS.scripts) {
    const { user } = promptOf(trial, sandbox());
    expect(user.includes('"scripts":'), trial.command).toBe(trial.group !== "scriptsUnseen");
  }
});
