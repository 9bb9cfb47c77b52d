// Makes the terminal's hook start each kind of child that it has: git, the model and the custom handlers.
import { writeFileSync } from "node:fs";
import { execa } from "execa";
import { loadPolicy } from "../../policy/load.ts";
import type { HandlerName } from "../executables.ts";
import { type Call, withCalls } from "../test-call.ts";
import { type Diagnosis, fail, type Patient, pass, warn } from "./check.ts";

const UNSAVED = "unsaved.txt";
/** No rule knows it, so it goes to the model and to every custom handler. */
const UNKNOWN_LINE = "some-tool --sync ./notes";

const lineOf = (message: string, pattern: RegExp) => message.split("\n").find((line) => pattern.test(line));

async function tryLookUp(call: Call, cwd: string): Promise<Diagnosis[]> {
  const { failed } = await execa("git", ["init"], {
    cwd,
    env: { PATH: process.env.PATH },
    extendEnv: false,
    reject: false,
  });
  if (failed) return [warn({ text: "git does not run, so no look-up can tell what is unsaved.", fix: "install git" })];
  writeFileSync(`${cwd}/${UNSAVED}`, "Only here\n");
  const { message, error } = await call("git clean -f");
  const failure = error ?? lineOf(message, /Could not check|input\.unchecked/);
  if (failure) return [fail({ text: `A look-up failed: ${failure}`, fix: "run `secondlook install` again" })];
  // A policy may allow the line, or refuse it before anything is looked up.
  return message.includes(UNSAVED) ? [pass("A look-up asks git, and names the file that a line would lose.")] : [];
}

async function tryOpinions(call: Call, asked: readonly string[]): Promise<Diagnosis[]> {
  const started = performance.now();
  const { verdict, message, error } = await call(UNKNOWN_LINE);
  const failure = error ?? lineOf(message, /(?:AI judge|handler \S+) failed/);
  const fix = "mend that program or its setting, or raise command_hook_timeout if it is only slow";
  if (failure) return [fail({ text: `Called as the terminal calls it: ${failure}`, fix })];
  const who = asked.join(" and ");
  if (verdict !== "allow" && !/\[(?:judge|handler)\./.test(message))
    return [warn({ text: `Your policy stops the trial line, so ${who} could not be tried.` })];
  return [pass(`The hook hears from ${who} in ${Math.round(performance.now() - started)} ms.`)];
}

export async function tryChildren(argv: readonly string[], name: HandlerName, timeout: number, { places }: Patient) {
  const { handlers } = await loadPolicy(places, "");
  const asked = [...(name === "judge" ? ["the model"] : []), ...(handlers.length > 0 ? ["each custom handler"] : [])];
  return withCalls(argv, timeout, async (call, cwd) => [
    ...(await tryLookUp(call, cwd)),
    ...(asked.length > 0 ? await tryOpinions(call, asked) : []),
  ]);
}
