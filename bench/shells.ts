import { execa } from "execa";
import { SHELLS, type ShellName } from "../src/hosts/names.ts";
import { median } from "./report.ts";
import type { Benchmark, Row } from "./types.ts";
import type { Workspace } from "./workspace.ts";

const INTERACTIVE = { zsh: "zsh -f -i", bash: "bash --norc -i", fish: "fish --no-config -i" };
const SESSIONS = 5;
const LINES = 100;
// Read inside the session, since `script` notices its end only every quarter of a second.
const CLOCK = "date +clock=%s%6N\n";

/** Types a session into a real shell on a pseudo-terminal. These lines do run, so they are never the corpus's. */
async function timeSession(shell: ShellName, startUp: string, { env, project }: Workspace): Promise<number> {
  const input = `source ${startUp}\n${CLOCK}${"true a line\n".repeat(LINES - 1)}${CLOCK}exit\n`;
  const options = { input, cwd: project, env: { ...env, TERM: "xterm" }, extendEnv: false, timeout: 60_000 };
  const { stdout } = await execa("script", ["-qec", INTERACTIVE[shell], "/dev/null"], options);
  if (stdout.includes("not checked")) throw new Error(`The handler failed in ${shell}.`);
  const [start = Number.NaN, end = Number.NaN] = stdout.match(/(?<=clock=)\d+/g)?.map(Number) ?? [];
  return (end - start) / 1000;
}

async function measure(shell: ShellName, space: Workspace): Promise<Row> {
  const init = execa({ env: space.env, extendEnv: false })`${space.cli("init", shell)}`;
  const [guarded, plain] = [space.write("guarded", (await init).stdout), space.write("plain", "")];
  const [milliseconds, unguarded]: [number[], number[]] = [[], []];
  while (milliseconds.length < SESSIONS) {
    milliseconds.push((await timeSession(shell, guarded, space)) / LINES);
    unguarded.push((await timeSession(shell, plain, space)) / LINES);
  }
  // Not their difference: a shell may spend the handler's time on work that it would otherwise wait for.
  const note = `a whole Enter, the mean of ${LINES}; ${median(unguarded).toFixed(2)} ms unguarded`;
  return { name: `shell/${shell}`, milliseconds, note };
}

export const shells: Benchmark = async (space, { wanted }) => {
  const rows: Row[] = [];
  for (const shell of SHELLS) if (wanted(`shell/${shell}`)) rows.push(await measure(shell, space));
  return rows;
};
