import { guard } from "../../src/guard/guard.ts";
import type { GuardOptions, Line } from "../../src/guard/types.ts";
import type { Caller } from "../../src/model/caller.ts";
import { type PolicyTexts, withPolicy } from "./policy.ts";

/** A sandbox with these policy files, and a way to judge lines typed in its project by a person in a shell. */
export function guarded(texts: PolicyTexts = {}, defaults: Partial<Caller> = {}) {
  const box = withPolicy(texts);
  const judge = (
    command: string,
    { cwd = box.project, transcript, options, ...caller }: Partial<Caller & Line & { options: GuardOptions }> = {},
  ) =>
    guard(
      { command, cwd, transcript },
      { audience: "shell", host: "test", places: box.places, env: box.env, ...defaults, ...caller },
      options,
    );
  /** The verdict, followed by the leading rule if there is one. */
  const outcome = async (...args: Parameters<typeof judge>) => {
    const { verdict, findings } = await judge(...args);
    return verdict === "allow" || !findings[0] ? verdict : `${verdict} ${findings[0].rule}`;
  };
  return { ...box, judge, outcome };
}
