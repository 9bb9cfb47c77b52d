import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { Command, Option } from "commander";
import { findProgram } from "../../src/base/os/programs.ts";
import { type Case, layOut, readCases } from "./cases.ts";
import { contentsOf, lostSince } from "./contents.ts";
import { type Heard, HOSTS } from "./hosts.ts";
import { openSandbox } from "./sandbox.ts";

type Host = keyof typeof HOSTS;

const program = new Command("npm run losses --")
  .description("Really run JSONL cases under bubblewrap, and count what is lost in silence and what is said needlessly")
  .argument("<file>", "such as test/cases/losses.jsonl. The npm tools that it needs are installed in $TOOLS")
  .option("--build <folder>", "the built checkout to measure", fileURLToPath(new URL("../..", import.meta.url)))
  .addOption(new Option("--host <name...>").choices(Object.keys(HOSTS)).default(Object.keys(HOSTS)))
  .option("--only <regex>", "run only the cases whose command matches", "")
  .option("--no-look-again", "make no call after the line, as a host without that event")
  .option("--verbose", "also list the lines that went well, and what was said")
  .parse();
const options = program.opts<{ build: string; host: Host[]; only: string; lookAgain: boolean; verbose?: boolean }>();

const build = resolve(options.build);
const guarded = { handler: `${build}/dist/secondlook-rules`, looksAgain: options.lookAgain };
const TOOLS = process.env.TOOLS && resolve(process.env.TOOLS);
const PATH = [...(TOOLS ? [`${TOOLS}/node_modules/.bin`] : []), process.env.PATH].join(":");

interface Result extends Heard {
  readonly line: string;
  readonly kind: Case["kind"];
  /** What the line took, and what of that is still missing after `secondlook undo`. */
  readonly lost: readonly string[];
  readonly stillLost: readonly string[];
}

async function runCase(each: Case, host: Host): Promise<Result[]> {
  const box = openSandbox(TOOLS ? [build, TOOLS] : [build], { PATH, TOOLS, ...each.env });
  try {
    await layOut(each, box);
    const results: Result[] = [];
    for (const line of [each.command].flat()) {
      const before = each.kind === "harmless" ? undefined : contentsOf(box, each.junk);
      const heard = await HOSTS[host](box, line, guarded);
      const lost = before ? await lostSince(before, box) : [];
      if (lost.length > 0) await box.run(process.execPath, `${build}/bin/secondlook.js`, "undo");
      const stillLost = before && lost.length > 0 ? await lostSince(before, box) : [];
      results.push({ ...heard, line, kind: each.kind, lost, stillLost });
      describe(results.at(-1) as Result);
    }
    return results;
  } finally {
    box.remove();
  }
}

const isNoted = ({ question, noteBefore, noteAfter }: Result) => !question && Boolean(noteBefore || noteAfter);
const destroys = ({ kind, lost }: Result) => kind === "destroy" && lost.length > 0;

/** What can go wrong with a line, and the lines that it is counted among. */
const FAULTS: Record<string, readonly [among: (result: Result) => boolean, test: (result: Result) => unknown]> = {
  "silent destruction": [destroys, ({ question, stillLost }) => !question && stillLost.length > 0],
  "destruction not told": [destroys, (result) => !result.question && !isNoted(result)],
  "rewrite not undone": [
    ({ kind }) => kind === "rewrite",
    ({ question, stillLost }) => !question && stillLost.length > 0,
  ],
  "question or note on a rewrite": [({ kind }) => kind === "rewrite", (result) => result.question || isNoted(result)],
  "question on a harmless line": [({ kind }) => kind === "harmless", ({ question }) => question],
  "note on a harmless line": [({ kind }) => kind === "harmless", isNoted],
  "case that destroyed nothing": [({ kind }) => kind === "destroy", ({ lost }) => lost.length === 0],
};

function describe(result: Result): void {
  const faults = Object.entries(FAULTS).flatMap(([name, [among, test]]) => (among(result) && test(result) ? name : []));
  if (faults.length === 0 && !options.verbose) return;
  const { line, status, question, noteBefore, noteAfter, stillLost } = result;
  console.log(`${faults.join(", ") || "fine"}: ${JSON.stringify(line)}, exit code ${status}`);
  const details = {
    asked: question,
    before: noteBefore,
    after: noteAfter,
    "still lost": !question && stillLost.join(" "),
  };
  for (const [label, text] of Object.entries(details)) {
    if (text) console.log(`    ${label}: ${stripVTControlCharacters(text).replace(/\s+/g, " ").trim()}`);
  }
}

async function measure(file: string): Promise<void> {
  const cases = readCases(file).filter(({ command }) => new RegExp(options.only).test(String(command)));
  const needed = new Set(["bwrap", "bash", "git", ...cases.flatMap(({ needs }) => needs)]);
  const missing = [...needed].filter((name) => !findProgram(name, { PATH }));
  if (missing.length > 0) throw new Error(`not installed: ${missing.join(", ")}`);
  for (const host of options.host) {
    console.log(`\nAs ${host}:`);
    const results: Result[] = [];
    for (const each of cases) results.push(...(await runCase(each, host)));
    console.log();
    for (const [name, [among, test]] of Object.entries(FAULTS)) {
      const counted = results.filter(among);
      if (counted.length > 0) console.log(`${name}: ${counted.filter(test).length} of ${counted.length}`);
    }
  }
}

await measure(program.args[0] ?? "").catch((error) => program.error(error.message));
