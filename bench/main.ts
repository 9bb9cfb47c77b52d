import { Command } from "commander";
import { inPackage } from "../src/setup/build/package-root.ts";
import { checkpoints } from "./checkpoints.ts";
import { handlers } from "./handlers.ts";
import { largeFolders } from "./large-folders.ts";
import { largeInputs } from "./large-inputs.ts";
import { draw, readCorpus } from "./lines.ts";
import { lookUps } from "./look-ups.ts";
import { mcp } from "./mcp.ts";
import { opencode } from "./opencode.ts";
import { replay } from "./replay.ts";
import { report } from "./report.ts";
import { shells } from "./shells.ts";
import { terminal } from "./terminal.ts";
import { openWorkspace } from "./workspace.ts";

const program = new Command("npm run bench --")
  .argument("[corpus...]", "files of command lines to judge: .jsonl with a command field, or one a line")
  .option("--only <name>", "only the rows whose name contains this", "")
  .option("--runs <count>", "how many lines to draw", "200")
  .parse();
const { only, runs } = program.opts<{ only: string; runs: string }>();
if (!/^[1-9]\d*$/.test(runs)) program.error("--runs must be a whole number above 0.");

const corpus = readCorpus(program.args.length > 0 ? program.args : [inPackage("bench/sample.txt")]);
if (corpus.length === 0) program.error("The corpus has no lines.");
const plan = { corpus, lines: draw(corpus, Number(runs)), wanted: (name: string) => name.includes(only) };
const space = openWorkspace();

let measured = 0;
for (const benchmark of [
  handlers,
  terminal,
  lookUps,
  checkpoints,
  shells,
  opencode,
  mcp,
  replay,
  largeInputs,
  largeFolders,
]) {
  const rows = await benchmark(space, plan);
  if (rows.length > 0) console.log(report(rows));
  measured += rows.length;
}
if (measured === 0) program.error(`No row's name contains "${only}".`);
