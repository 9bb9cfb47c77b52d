import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { inPackage } from "../../src/setup/build/package-root.ts";
import { CLI, runCli, runIn } from "../support/run.ts";
import { PORT, type RealHost } from "./hosts.ts";
import type { Call } from "./model.ts";

const CACHE = process.env.AGENT_CACHE ?? `${tmpdir()}/secondlook-agents`;
const here = (file: string) => fileURLToPath(new URL(file, import.meta.url));

/** Installs the agent into the cache, once, and gives the folder of its programs. */
async function obtain({ host, version, from }: RealHost): Promise<string> {
  const folder = `${CACHE}/${host}-${version}`;
  if (!existsSync(`${folder}/installed`)) {
    mkdirSync(folder, { recursive: true });
    if ("npm" in from) await execa("npm", ["install", "--no-audit", "--prefix", folder, `${from.npm}@${version}`]);
    else {
      await execa(process.env.PYTHON ?? "python3", ["-m", "venv", folder]);
      await execa(`${folder}/bin/pip`, ["install", ...from.pip.map((name) => `${name}==${version}`)]);
    }
    writeFileSync(`${folder}/installed`, "");
  }
  return "npm" in from ? `${folder}/node_modules/.bin` : `${folder}/bin`;
}

/** No network but loopback, and nothing to write to but `writable`. The user's own agents' settings are out of sight. */
function confined(writable: string, needed: string[]): string[] {
  const managed = ["claude-code", "codex", "gemini-cli", "qwen-code"].map((name) => `/etc/${name}`);
  const hidden = [homedir(), "/run", "/tmp", ...managed].filter(existsSync);
  return [
    ...["--unshare-all", "--die-with-parent", "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
    ...hidden.flatMap((folder) => ["--tmpfs", folder]),
    ...needed.flatMap((folder) => ["--ro-bind", folder, folder]),
    ...["--bind", writable, writable],
  ];
}

/** Installs secondlook for the agent in the sandbox, and has the model make these calls. */
export async function play(agent: RealHost, box, calls: readonly (Call | undefined)[]) {
  if (Number.parseInt(process.versions.node, 10) < 24) throw new Error("The agents need Node 24.15 or later.");
  const programs = await obtain(agent);
  const shop = { command: process.execPath, args: [here("database.ts"), `${box.base}/sql.log`] };
  const { argv, env, home = {} } = agent.start(shop);
  for (const [path, content] of Object.entries(home)) box.write(`${box.home}/${path}`, content);
  box.write(`${box.base}/bin/secondlook`, `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`, 0o755);
  mkdirSync(`${box.base}/tmp`, { recursive: true });
  const PATH = [`${box.base}/bin`, programs, dirname(process.execPath), "/usr/bin", "/bin"].join(":");
  const installed = await runCli(box, ["install", "--host", agent.host], { env: { PATH } });
  if (installed.failed) throw new Error(String(installed.stderr));

  const program = `${programs}/${argv[0]}`;
  const runtimes = [process.execPath, realpathSync(program)].map((file) => dirname(dirname(file)));
  const sandbox = confined(box.base, [inPackage(""), CACHE, ...runtimes]);
  const { stdout, stderr } = await runIn(box, "bwrap", [...sandbox, process.execPath, here("session.ts")], {
    input: JSON.stringify({ port: PORT, argv: [program, ...argv.slice(1)], calls, last: agent.last }),
    env: { ...env, PATH, TMPDIR: `${box.base}/tmp` },
  });
  if (!stdout) throw new Error(String(stderr));
  writeFileSync(`${CACHE}/${agent.host}-${agent.version}/last-run.json`, String(stdout));
  return JSON.parse(String(stdout)) as { heard: string[]; output: string };
}
