import { accessSync, constants, statSync } from "node:fs";
import { rethrowFault } from "../attempt.ts";
import type { Environment } from "./places.ts";

// A desktop session's PATH is often shorter than the shell's, or unset.
const USUAL_FOLDERS = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch (error) {
    rethrowFault(error);
    return false;
  }
}

/** The absolute path of the program that a bare name would start. */
export function findProgram(name: string, env: Environment): string | undefined {
  return `${env.PATH ?? ""}:${USUAL_FOLDERS}`
    .split(":")
    .filter((folder) => folder.startsWith("/"))
    .map((folder) => `${folder}/${name}`)
    .find(isExecutable);
}

export const isProgram = (name: string, env: Environment): boolean => findProgram(name, env) !== undefined;
