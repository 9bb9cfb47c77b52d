import { InvalidArgumentError, Option } from "commander";
import { PROFILES } from "../policy/profiles.ts";

/** The terminal takes its timeout in whole seconds only. */
export function parseSeconds(text: string): number {
  if (!/^[1-9]\d{0,3}$/.test(text)) throw new InvalidArgumentError("Expected whole seconds, from 1 to 9999.");
  return Number(text);
}

export const profileOption = (): Option =>
  new Option("--profile <name>", "use this profile, not the policy's").choices(PROFILES);
