import { readFileSync } from "node:fs";

/** The commands in some files: `.jsonl` with a `command` field, or else one a line. */
export function readCorpus(files: readonly string[]): string[] {
  return files.flatMap((file) => {
    const lines = readFileSync(file, "utf8")
      .split(/\r?\n/)
      .filter((line) => line.trim());
    return file.endsWith(".jsonl") ? lines.map((line) => JSON.parse(line).command) : lines;
  });
}

/** Evenly spaced through the corpus, and so the same on every run. */
export const draw = (corpus: readonly string[], count: number): string[] =>
  Array.from({ length: count }, (_, index) => corpus[Math.floor((index * corpus.length) / count)] ?? "");
