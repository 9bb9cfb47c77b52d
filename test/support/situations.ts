import { guard } from "../../src/guard/guard.ts";
import type { Decision, Line } from "../../src/guard/types.ts";
import type { Caller } from "../../src/model/caller.ts";
import { repository } from "./repository.ts";

/** Real files for a line to be judged among, in a repository at `~/project`. They are set up in this order. */
export interface Situation {
  readonly committed?: Record<string, string>;
  readonly setup?: readonly { readonly git: readonly string[] }[];
  /** Written to the project, and not committed. */
  readonly files?: Record<string, string>;
  /** Written to the home folder. */
  readonly home?: Record<string, string>;
  /** The shell's variables. */
  readonly env?: Record<string, string>;
}

/** Sets a situation up. Its lines are judged, and never run. */
export function situation({ committed, setup = [], files = {}, home = {}, env = {} }: Situation = {}) {
  const box = repository(committed);
  for (const step of setup) box.git(...step.git);
  for (const [path, content] of Object.entries(files)) box.write(path, content);
  for (const [path, content] of Object.entries(home)) box.write(`${box.home}/${path}`, content);

  /** By default the line comes from an agent, and so is known to run here. */
  const judge = (line: string | Partial<Line>, caller: Partial<Caller> = {}): Promise<Decision> =>
    guard(
      { command: "", cwd: box.project, ...(typeof line === "string" ? { command: line } : line) },
      {
        audience: "agent",
        host: "test",
        places: box.places,
        env: { ...box.env, GIT_CONFIG_NOSYSTEM: "1", ...env },
        ...caller,
      },
    );

  /** The verdict, followed by the leading rule if there is one. */
  async function outcome(...args: Parameters<typeof judge>): Promise<string> {
    const { verdict, findings } = await judge(...args);
    return verdict === "allow" || !findings[0] ? verdict : `${verdict} ${findings[0].rule}`;
  }
  return { ...box, judge, outcome };
}
