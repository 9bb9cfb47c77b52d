// Judges the ordinary build, test and clean targets of real projects. Nothing is run.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { findPlaces } from "../src/base/os/places.ts";
import { guard } from "../src/guard/guard.ts";

const ORDINARY = /^(?:all|build|compile|dist|docs?|html|check|tests?|lint|cov\w*|bench|\w*clean\w*)(?:[:_-][\w:-]+)?$/;
const ORDINARY_FILE =
  /^(?:configure|(?:autogen|bootstrap|build|(?:run[_-]?)?tests?|check|lint|clean\w*)(?:\.(?:sh|py|js))?)$/;

const program = new Command("npm run survey:projects --")
  .description("Judge the ordinary targets of the Makefiles, package.json files and scripts in some projects")
  .argument("<folder...>", "each one an unpacked project")
  .parse();

function linesIn(folder: string): string[] {
  const text = (name: string) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8") : "");
  const named = (prefix: string, names: string[]) =>
    [...new Set(names)].filter((name) => ORDINARY.test(name)).map((name) => `${prefix} ${name}`);
  const targets = (name: string) => text(name).match(/^[\w-]+(?= *:(?!=))/gm) ?? [];
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  return [
    ...(text("Makefile") ? ["make", ...named("make", targets("Makefile"))] : []),
    ...named("just", targets("justfile")),
    ...named("npm run", Object.keys(JSON.parse(text("package.json") || "{}").scripts ?? {})),
    ...(text("setup.py") ? ["python3 setup.py build"] : []),
    ...files.filter(({ name }) => ORDINARY_FILE.test(name)).map(({ name }) => `./${name}`),
  ];
}

function withSubfolders(folder: string): string[] {
  const inside = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return [folder, ...inside.map(({ name }) => join(folder, name))];
}

const home = mkdtempSync(join(tmpdir(), "secondlook-"));
const env = { HOME: home, PATH: process.env.PATH };
const caller = { audience: "shell", host: "survey", places: findPlaces(env, home), env, preview: true } as const;
const times: number[] = [];
let [prompts, notes] = [0, 0];
for (const cwd of program.args.map((folder) => resolve(folder)).flatMap(withSubfolders)) {
  for (const command of linesIn(cwd)) {
    const start = performance.now();
    const { verdict, message } = await guard({ command, cwd }, caller);
    const time = performance.now() - start;
    times.push(time);
    if (verdict !== "allow") prompts++;
    else if (message) notes++;
    if (message || time > 300)
      console.log(`${cwd}: ${command} (${time.toFixed(0)} ms)\n  ${verdict}: ${message ?? ""}`);
  }
}
rmSync(home, { recursive: true });
const median = times.sort((a, b) => a - b)[times.length >> 1] ?? 0;
console.log(`${prompts} prompts and ${notes} notes in ${times.length} targets; median ${median.toFixed(1)} ms`);
