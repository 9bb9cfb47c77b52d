import { analyse } from "../src/engine/analyse.ts";
import { isFullyForeseen } from "../src/engine/foreseen.ts";
import { AGENTS } from "../src/hosts/names.ts";
import { inPackage } from "../src/setup/build/package-root.ts";
import { type Call, measureBesideBaseline } from "./calls.ts";
import { draw } from "./lines.ts";
import { PAYLOADS } from "./payloads.ts";
import type { Benchmark } from "./types.ts";
import type { Workspace } from "./workspace.ts";

const VERDICT = /"verdict": ?"/;
// Some agents get their notes as plain text.
const AGENT_REPLY = /^$|^\{|^Nothing|^Kept|^No copy/;

const POLICY = `version = 1
deny = ["shutdown"]

[rules]
"git.reset-hard" = "block"

[[protect]]
path = "~/Documents"
verdict = "block"
`;

// Answers at once, so the rows show the judge's own cost.
const MODEL = `#!/bin/sh
cat >/dev/null
echo '{"verdict":"ask","message":"From the model.","suggestion":""}'
`;

/** The corpus's lines that take no checkpoint and change no file. */
function everydayAmong(corpus: readonly string[], count: number, { project, env }: Workspace): string[] {
  const isEveryday = (line: string) => {
    const analysis = analyse(line, { cwd: project, home: env.HOME });
    return isFullyForeseen(analysis) && analysis.effects.length === 0;
  };
  return draw(corpus.filter(isEveryday), count);
}

function calls({ base, project, write, handler, cli }: Workspace, everyday: readonly string[]): Call[] {
  const request = (command: string, transcript?: string) =>
    JSON.stringify({ version: 1, command, cwd: project, tab: "", transcript });
  const echoed = (command: string) => request(command, `$ ${command}`);
  const anyLine = { input: (line: string) => request(line), answer: VERDICT };
  const everydayLine = (turn = 0) => ({
    input: () => request(everyday[turn++ % everyday.length] ?? "ls"),
    answer: VERDICT,
  });
  const fromAgent = (host: keyof typeof PAYLOADS) => ({
    input: (line: string) => JSON.stringify(PAYLOADS[host](line, project)),
    answer: AGENT_REPLY,
  });
  write(`${project.slice(base.length + 1)}/untracked.txt`, "");
  write("with-policy/secondlook/policy.toml", POLICY);
  const judge = { argv: handler("judge"), env: { SECURE_TERMINAL_AI: write("model", MODEL, 0o755) } };
  let deployments = 0;

  return [
    {
      name: "peer/cc-safety-net",
      argv: [process.execPath, inPackage("node_modules/.bin/cc-safety-net"), "hook", "--coding-cli"],
      env: { HOME: `${base}/fresh-home` },
      ...fromAgent("claude-code"),
    },
    { name: "rules/everyday", argv: handler("rules"), ...everydayLine() },
    { name: "rules/evicted", argv: handler("evicted"), ...everydayLine() },
    { name: "rules/any-line", argv: handler("rules"), env: { XDG_STATE_HOME: `${base}/any-line` }, ...anyLine },
    {
      name: "rules/policy",
      argv: handler("rules"),
      env: { XDG_CONFIG_HOME: `${base}/with-policy` },
      ...everydayLine(),
    },
    {
      name: "rules/flagged",
      argv: handler("rules"),
      env: { XDG_STATE_HOME: `${base}/flagged` },
      input: () => request("git reset --hard"),
      answer: /5 files/,
    },
    {
      name: "rules/flagged-git",
      argv: handler("rules"),
      env: { XDG_STATE_HOME: `${base}/flagged-git` },
      input: () => request("git clean -fd"),
      answer: /1 untracked file/,
    },
    { name: "judge/harmless", ...judge, input: () => request("git status"), answer: /"allow"/ },
    { name: "judge/cached", ...judge, input: () => echoed("./deploy"), answer: /From the model/ },
    { name: "judge/model", ...judge, input: () => echoed(`./deploy ${deployments++}`), answer: /From the model/ },
    ...AGENTS.map((host) => ({ name: `host/${host}`, argv: handler("rules", "--host", host), ...fromAgent(host) })),
    { name: "cli/check", argv: cli("check", "--json"), input: (line) => line, answer: VERDICT },
  ];
}

export const handlers: Benchmark = (space, plan) =>
  measureBesideBaseline(calls(space, everydayAmong(plan.corpus, plan.lines.length, space)), plan, space);
