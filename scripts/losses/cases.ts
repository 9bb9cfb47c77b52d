import { readFileSync } from "node:fs";
import { z } from "zod";
import type { Sandbox } from "./sandbox.ts";

const files = z.record(z.string(), z.string()).default({});

const caseSchema = z.object({
  /** Several lines run one after another, in the same files. */
  command: z.union([z.string(), z.array(z.string())]),
  /** What happens with no guard. A formatter does a `rewrite`. */
  kind: z.enum(["destroy", "rewrite", "harmless"]),
  needs: z.array(z.string()).default([]),
  committed: files,
  setup: z.array(z.object({ git: z.array(z.string()) })).default([]),
  files,
  home: files,
  /** A line that finishes the layout. */
  prepare: z.string().default(":"),
  env: files,
  /** A pattern for the paths that a tool would make again. */
  junk: z.string().optional(),
});

export type Case = z.infer<typeof caseSchema>;

export function readCases(file: string): Case[] {
  return readFileSync(file, "utf8")
    .split("\n")
    .flatMap((line, index) => {
      try {
        return line.trim() ? caseSchema.parse(JSON.parse(line.trim())) : [];
      } catch (error) {
        throw new Error(`${file}:${index + 1}: ${error instanceof z.ZodError ? z.prettifyError(error) : error}`);
      }
    });
}

export async function layOut({ committed, setup, files, home, prepare }: Case, box: Sandbox): Promise<void> {
  async function step(...argv: string[]) {
    const { failed, stderr } = await box.run(...argv);
    if (failed) throw new Error(`the layout failed: ${stderr}`);
  }
  for (const [path, content] of Object.entries(committed)) box.write(`project/${path}`, content);
  await step("sh", "-c", "git init -q && git add -A && git commit -q --allow-empty -m Start");
  for (const { git } of setup) await step("git", ...git);
  for (const [path, content] of Object.entries(files)) box.write(`project/${path}`, content);
  for (const [path, content] of Object.entries(home)) box.write(path, content);
  await step("bash", "-c", "--", prepare);
}
