import { readFileSync } from "node:fs";
import { listFolder } from "../src/base/os/files.ts";
import { inPackage } from "../src/setup/build/package-root.ts";

/** The commands in some files: `.jsonl` with a `command` field, or else one a line. */
export function readCorpus(files: readonly string[]): string[] {
  return files.flatMap((file) => {
    const lines = readFileSync(file, "utf8")
      .split(/\r?\n/)
      .filter((line) => line.trim());
    return file.endsWith(".jsonl") ? lines.map((line) => JSON.parse(line).command) : lines;
  });
}

export function defaultCorpusFiles(): string[] {
  const folder = inPackage("../shared/corpora");
  const found = listFolder(folder).filter((name) => name.endsWith(".jsonl"));
  return found.length > 0 ? found.map((name) => `${folder}/${name}`) : [inPackage("bench/sample.txt")];
}

/** Evenly spaced through the corpus, and so the same on every run. */
export const draw = (corpus: readonly string[], count: number): string[] =>
  Array.from({ length: count }, (_, index) => corpus[Math.floor((index * corpus.length) / count)] ?? "");
