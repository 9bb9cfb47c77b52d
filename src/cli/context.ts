import { resolve } from "node:path";
import type { Command } from "commander";
import { findPlaces, type Places } from "../base/os/places.ts";
import type { Caller } from "../model/caller.ts";

/** Where this run's settings live. `command` is the program or any of its subcommands. */
export function placesOf(command: Command): Places {
  const { systemRoot } = command.optsWithGlobals<{ systemRoot?: string }>();
  return findPlaces(process.env, systemRoot && resolve(systemRoot).replace(/\/$/, ""));
}

/** A person asking what would happen to a line: nothing is logged and no pass is spent. */
export function callerOf(command: Command, overrides: Partial<Caller> = {}): Caller {
  return { audience: "shell", host: "cli", places: placesOf(command), env: process.env, preview: true, ...overrides };
}
