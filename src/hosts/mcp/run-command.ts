import { randomUUID } from "node:crypto";
import { isAbsolute } from "node:path";
import { statIfPresent } from "../../base/os/files.ts";
import { followLinks } from "../../base/os/links.ts";
import { isAtOrInside } from "../../base/paths.ts";
import { guard } from "../../guard/guard.ts";
import { lookAgain } from "../../guard/look-again.ts";
import { loadPolicy } from "../../policy/load.ts";
import { describeProblem } from "../../policy/problem.ts";
import { BLOCKED, denial } from "../agents/reasons.ts";
import { commandEnvironment, execute } from "./execute.ts";
import { loadSetup, type ShellSetup } from "./setup.ts";

export interface RunRequest {
  readonly command: string;
  readonly cwd?: string;
  /** Milliseconds. */
  readonly timeout?: number;
}

export interface ToolResult {
  readonly text: string;
  readonly isError: boolean;
}

const EXECUTION_OFF =
  "Command execution is disabled. Only the user can turn it on, with `execute = true` in the [mcp] table of " +
  "secondlook's policy, or by starting the server with --execute.";

const CHOOSE_SANDBOX =
  "Nothing runs until the user names a folder, with --sandbox or with `sandbox` in the [mcp] table of secondlook's policy.";

const refusal = (text: string): ToolResult => ({ text, isError: true });

/** The result of a cancelled call is never sent, so what went while it ran is told with the next one. */
const untold: (string | undefined)[] = [];

/** In order: the execution switch; the blacklist, whitelist, sandbox and rules; test mode; running. */
export async function runCommand(
  { command, ...call }: RunRequest,
  launch: ShellSetup,
  signal: AbortSignal,
): Promise<ToolResult> {
  const { places } = launch;
  const { root, passEnv, ...setup } = await loadSetup(launch);
  // The mistake may hide a list that would have refused this command.
  const [mistake] = setup.policy.problems;
  if (mistake) return refusal(`Nothing runs until the user mends the policy: ${describeProblem(mistake)}`);
  if (!setup.execute && !setup.testMode) return refusal(EXECUTION_OFF);
  if (setup.lacksSandbox) {
    return refusal(`The server was started in ${root}, which is too wide for a sandbox. ${CHOOSE_SANDBOX}`);
  }

  const folder = call.cwd ?? "";
  const cwd = followLinks(isAbsolute(folder) ? folder : `${root}/${folder}`);
  const policy = setup.tighten(await loadPolicy(places, cwd));
  const env = commandEnvironment(launch.env, passEnv);
  const seat = { id: `mcp ${process.pid}`, call: randomUUID(), workspace: root };
  const caller = { audience: "agent", host: "mcp", places, env, seat, preview: setup.testMode } as const;
  const decision = await guard({ command, cwd }, caller, { policy });
  if (decision.verdict !== "allow") return refusal(denial(decision));

  async function run(): Promise<ToolResult> {
    if (!isAtOrInside(cwd, root)) return refusal(`${BLOCKED}cwd is outside the sandbox root, ${root}.`);
    if (!statIfPresent(cwd)?.isDirectory()) return refusal(`cwd is not a folder: ${cwd}`);
    if (setup.testMode) {
      return { text: `COMMAND ALLOWED: The command '${command}' passes all security checks.`, isError: false };
    }
    const milliseconds = Math.min(call.timeout ?? Number.POSITIVE_INFINITY, setup.timeout * 1000);
    const { succeeded, ending, output } = await execute({ command, cwd, milliseconds, env, signal });
    return { text: output ? `${ending}\n${output}` : ending, isError: !succeeded };
  }

  const { text, isError } = await run().finally(async () => {
    untold.push(decision.noteOnEarlier, decision.noteOnCopy, decision.isWatched ? await lookAgain(caller) : undefined);
  });
  const notes = signal.aborted ? [] : untold.splice(0);
  return { text: [text, ...notes].filter(Boolean).join("\n"), isError };
}
