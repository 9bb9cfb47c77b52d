import { readdirSync } from "node:fs";
import { attempt } from "../../base/attempt.ts";
import { from } from "../../base/paths.ts";

const MOST_FOLDERS = 500;
const MOST_FILES = 20_000;
const PASSED_OVER = [".git", "node_modules", ".venv", "venv", "__pycache__"];

/** The files that an agent's tool may come across below a folder, the nearest first. */
export function filesIn(top: string): string[] {
  const [folders, files]: [string[], string[]] = [[top], []];
  for (const [count, folder] of folders.entries()) {
    if (count >= MOST_FOLDERS || files.length >= MOST_FILES) break;
    for (const entry of attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      if (!PASSED_OVER.includes(entry.name)) (entry.isDirectory() ? folders : files).push(from(folder, entry.name));
    }
  }
  return files;
}
