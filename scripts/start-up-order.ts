// Records which code a handler runs for everyday lines. The compiler lays that code out together, so that a start
// touches fewer pages. A record that is out of date only gains less.
import { mkdirSync, writeFileSync } from "node:fs";
import { execa } from "execa";
import { findCompiler } from "../src/setup/build/bun.ts";
import { AHEAD_OF_TIME, entryOf, ORDER_FILES } from "../src/setup/build/handler.ts";
import { inPackage } from "../src/setup/build/package-root.ts";
import { inScratchFolder } from "../src/setup/scratch.ts";

/** One for each of the files: a line that is foreseen, and one that takes a checkpoint. They are judged, and not run. */
const LINES = ["cd . && ls -la | grep -v x && git status", "npm test && git commit -m 'x'"];

const compile = await findCompiler();
if (!compile) throw new Error("Bun does not run here.");
const recorder = await compile(entryOf("rules"), ...AHEAD_OF_TIME, "--aot-record-order");

await inScratchFolder(async (home) => {
  const [program, cwd] = [`${home}/recorder`, `${home}/project`];
  writeFileSync(program, recorder, { mode: 0o755 });
  mkdirSync(cwd);
  writeFileSync(`${cwd}/package.json`, '{"scripts":{"test":"vitest run"}}');
  await execa("git", ["init"], { cwd });
  for (const [at, file] of ORDER_FILES.entries()) {
    const env = { HOME: home, PATH: process.env.PATH, BUN_AOT_ORDER_OUT: inPackage(file) };
    const input = JSON.stringify({ version: 1, command: LINES[at], cwd, tab: "" });
    await execa(program, ["--system-root", home], { input, env, extendEnv: false });
  }
});
