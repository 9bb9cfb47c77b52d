// Read by hand: loading node:util for parseArgs would add to every Enter.
import type { FailMode } from "@secondlook/protocol/handler";
import type { Profile } from "../model/caller.ts";
import { PROFILES } from "../policy/profiles.ts";
import { AGENTS, type HostName, SHELLS, TERMINAL } from "./names.ts";

export interface HandlerFlags {
  host?: HostName;
  profile?: Profile;
  onError?: FailMode;
  timeout?: number;
  systemRoot?: string;
  /** The judge's model, as `install` saved it. */
  modelCommand?: string;
  /** The pid of a shell that is back at its prompt. There is no line to judge. */
  lookAgain?: string;
  help?: boolean;
  version?: boolean;
  /** The first mistake. The other flags still count, so that the reply about it suits the host and the fail mode. */
  mistake?: string;
}

function oneOf<Choice extends string>(value: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw new Error(`must be one of ${choices.join(", ")}`);
}

function seconds(value: string): number {
  if (/^\d*\.?\d+$/.test(value) && Number(value) > 0) return Number(value);
  throw new Error("must be a number of seconds above 0");
}

function absolute(value: string): string {
  if (value.startsWith("/")) return value;
  throw new Error("must be an absolute path");
}

function readFlag(name: string, value: () => string): HandlerFlags {
  switch (name) {
    case "--host":
      return { host: oneOf(value(), [TERMINAL, ...AGENTS, ...SHELLS]) };
    case "--profile":
      return { profile: oneOf(value(), PROFILES) };
    case "--on-error":
      return { onError: oneOf(value(), ["allow", "block"]) };
    case "--timeout":
      return { timeout: seconds(value()) };
    case "--system-root":
      return { systemRoot: absolute(value()) };
    case "--model-command":
      return { modelCommand: value() };
    case "--look-again":
      return { lookAgain: value() };
    case "--help":
    case "-h":
      return { help: true };
    case "--version":
    case "-V":
      return { version: true };
    default:
      throw new Error("is not a known flag (see --help)");
  }
}

/** Takes `--name value` and `--name=value`. Never throws. */
export function readFlags(args: readonly string[]): HandlerFlags {
  const flags: HandlerFlags = {};
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    const [name = "", ...attached] = arg.split("=");
    const value = () => {
      if (attached.length > 0) return attached.join("=");
      if (rest[0] === undefined || rest[0].startsWith("--")) throw new Error("needs a value");
      return rest.shift() as string;
    };
    try {
      Object.assign(flags, readFlag(name, value));
    } catch (error) {
      flags.mistake ??= `${name} ${(error as Error).message}`;
    }
  }
  return flags;
}
