import { lstatSync, readlinkSync } from "node:fs";
import { parse } from "smol-toml";
import { rethrowFault } from "../base/attempt.ts";
import { readText } from "../base/os/files.ts";
import type { PolicyFile } from "./policy.ts";
import type { Problem } from "./problem.ts";
import { policySchema, type Settings } from "./schema/settings.ts";
import { tidy } from "./tidy.ts";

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
    table = tidy(parse(text, { maxDepth: 16, unsafeKeyBehaviour: "throw" }));
  } catch (error) {
    rethrowFault(error);
    return unreadable(file, text, error);
  }
  const schema = policySchema(file.scope, Object.keys(table));
  const result = schema.safeParse(table, { reportInput: true });
  if (result.success) return { settings: result.data, problems: [], text };

  const { explainIssues, withoutMistakes } = await import("./mistakes/invalid.ts");
  const { issues } = result.error;
  const settings = schema.safeParse(withoutMistakes(table, issues)).data ?? {};
  return { settings, problems: explainIssues(file, text, issues), text };
}
