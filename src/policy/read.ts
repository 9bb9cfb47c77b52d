import { lstatSync, readlinkSync } from "node:fs";
import { parse } from "smol-toml";
import { rethrowFault } from "../base/attempt.ts";
import { readText } from "../base/os/files.ts";
import type { PolicyFile } from "./policy.ts";
import type { Problem } from "./problem.ts";
import { type Settings, shapeFor } from "./schema/settings.ts";
import { findMisfits } from "./schema/shapes.ts";
import { MOST_DEPTH, tidy } from "./tidy.ts";

const LARGEST_PROJECT_FILE = 32 * 1024;

export interface Reading {
  /** What is left once the mistaken parts are taken out. */
  readonly settings: Settings;
  readonly problems: readonly Problem[];
  readonly text: string;
}

/** A repository could otherwise have us wait on a pipe, chew on a huge file, or quote a private one in a note. */
function checkProjectFile(path: string): void {
  const stats = lstatSync(path);
  if (!stats.isFile()) throw new Error("a project's policy must be a regular file, not a link or a pipe");
  if (stats.size > LARGEST_PROJECT_FILE) throw new Error(`it is larger than ${LARGEST_PROJECT_FILE / 1024} KiB`);
}

function failAsDangling(path: string): never {
  throw new Error(`it is a link to ${readlinkSync(path)}, which does not exist`);
}

async function unreadable({ path }: PolicyFile, text: string, error: unknown): Promise<Reading> {
  const { explainUnreadable } = await import("./mistakes/unreadable.ts");
  return { settings: {}, problems: [explainUnreadable(path, text, error)], text };
}

export function readPolicyFile(file: PolicyFile): Promise<Reading> {
  try {
    if (file.scope === "project") checkProjectFile(file.path);
    return readPolicyText(file, readText(file.path) ?? failAsDangling(file.path));
  } catch (error) {
    rethrowFault(error);
    return unreadable(file, "", error);
  }
}

export async function readPolicyText(file: PolicyFile, text: string): Promise<Reading> {
  let table: Record<string, unknown>;
  try {
    table = tidy(parse(text, { maxDepth: MOST_DEPTH, unsafeKeyBehaviour: "throw" }));
  } catch (error) {
    rethrowFault(error);
    return unreadable(file, text, error);
  }
  const misfits = findMisfits(table, shapeFor(file.scope));
  if (misfits.length === 0) return { settings: table, problems: [], text };

  const { explainMisfits, withoutMisfits } = await import("./mistakes/invalid.ts");
  return { settings: withoutMisfits(table, misfits), problems: explainMisfits(file.path, text, misfits), text };
}
