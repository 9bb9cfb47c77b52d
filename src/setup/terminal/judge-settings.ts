import { resolve } from "node:path";
import { join } from "shlex";
import type { Environment } from "../../base/os/places.ts";
import { findProgram } from "../../base/os/programs.ts";
import { redactRecognised } from "../../guard/secrets/redact.ts";
import { chooseBackend } from "../../judge/backend.ts";
import type { Policy } from "../../policy/policy.ts";

/** What `install --judge` puts in the terminal's settings. */
export interface JudgeSetup {
  /** More words for `command_hook`: the model's command, with its program's absolute path. */
  readonly flags: readonly string[];
  /** For `command_hook_timeout`. A program has to start, and perhaps load its model, before it can answer. */
  readonly timeout: number;
  /** For `command_hook_transcript`. */
  readonly transcript: `tail:${number}`;
  /** To show to the user. The judge can be installed all the same. */
  readonly warning?: string;
}

/** Throws if the policy or `SECURE_TERMINAL_AI` has a mistake. */
export function judgeSetup(policy: Policy, env: Environment): JudgeSetup {
  const backend = chooseBackend(policy, env);
  const unsaved = { flags: [], timeout: backend.kind === "command" ? 30 : 15, transcript: "tail:40" } as const;
  if (backend.kind !== "command") return unsaved;

  const { program, args } = backend;
  const path = program.includes("/") ? resolve(program) : findProgram(program, env);
  if (!path) return { ...unsaved, warning: `${program} is not on PATH. Install it, or choose another model.` };
  // Settings files and command lines can be read by other users.
  const typed = ["", ...args].join(" ");
  if (redactRecognised(typed) !== typed) {
    return { ...unsaved, warning: "The model's command holds a secret, so it is not saved. Put it in the policy." };
  }
  return { ...unsaved, flags: ["--model-command", join([path, ...args])] };
}
