import { split } from "shlex";
import type { Environment } from "../base/os/places.ts";
import { basename } from "../base/paths.ts";
import type { Policy } from "../policy/policy.ts";
import type { JudgeSettings } from "../policy/schema/judge.ts";

export interface CommandBackend {
  readonly kind: "command";
  readonly program: string;
  readonly args: readonly string[];
  /** The programs whose options we know. */
  readonly preset: "claude" | "llm" | undefined;
}

export interface HttpBackend extends JudgeSettings {
  readonly kind: "openai" | "anthropic";
}

export type Backend = CommandBackend | HttpBackend;

function words(commandLine: string, origin: string): string[] {
  try {
    return split(commandLine);
  } catch {
    throw new Error(`${origin} has an unfinished quote or escape`);
  }
}

function commandOf({ backend, command, model }: JudgeSettings): string[] {
  if (command) return words(command, "judge.command");
  if (backend === "command") throw new Error("the policy has no judge.command");
  if (backend === "llm") return ["llm", ...(model ? ["-m", model] : [])];
  if (backend !== "ollama") return ["claude", ...(model ? ["--model", model] : [])];
  if (!model) throw new Error("the policy has no judge.model");
  return ["ollama", "run", model, "--format", "json", "--hidethinking", "--nowordwrap", "--think=false"];
}

function fromWords([program = "", ...args]: string[], saved: string | undefined, chosen?: "llm"): CommandBackend {
  // Wherever the command comes from, claude gets the options that take its tools away.
  const preset = basename(program) === "claude" ? "claude" : chosen;
  return { kind: "command", program: saved && basename(saved) === program ? saved : program, args, preset };
}

/**
 * In order: `SECURE_TERMINAL_AI` (unless a locked policy names a model), the policy, the command that `install`
 * saved, and claude. The saved command also says where a program of its name is.
 */
export function chooseBackend({ judge, locked }: Policy, env: Environment, savedCommand = ""): Backend {
  const saved = words(savedCommand, "--model-command");
  const fromEnv = locked && judge ? [] : words(env.SECURE_TERMINAL_AI ?? "", "SECURE_TERMINAL_AI");
  if (fromEnv.length > 0) return fromWords(fromEnv, saved[0]);
  if (judge === "broken") throw new Error("the policy has a mistake, see: secondlook policy check");

  const settings = judge ?? {};
  const kind = settings.backend ?? (settings.url ? "openai" : undefined);
  if (kind === "openai" || kind === "anthropic") return { ...settings, kind };
  const isChosen = kind || settings.command || settings.model;
  return fromWords(
    isChosen || saved.length === 0 ? commandOf(settings) : saved,
    saved[0],
    kind === "llm" ? kind : undefined,
  );
}

/** Names the back end in messages. Arguments and URLs may hold keys, so neither is shown. */
export const describeBackend = (backend: Backend): string =>
  backend.kind === "command" ? basename(backend.program) : (backend.model ?? `the ${backend.kind} endpoint`);
