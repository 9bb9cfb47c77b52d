import * as z from "zod/mini";
import { PROFILES } from "../profiles.ts";
import { commands, described, path, rootedPath, text } from "./fields.ts";
import { judgeSchema } from "./judge.ts";
import { mcpSchema } from "./mcp.ts";

/** Whose file it is. */
export type PolicyScope = "system" | "user" | "project";

const verdict = () => z.enum(["allow", "ask", "block"]);
const objection = () => z.enum(["ask", "block"]);
const flags = () =>
  z.array(text(100).check(z.regex(/^-[^\s|]+(\|-[^\s|]+)*$/, 'must be a flag, such as "-f|--force"')));

const protectedPath = () =>
  z.strictObject({
    path: path(),
    verdict: described("Defaults to ask.", objection()),
    reason: described("Shown below the consequence.", text(200)),
  });

const customRule = () =>
  z.strictObject({
    id: z.string().check(z.regex(/^[a-z\d][a-z\d.-]{0,59}$/, "must be lower-case letters, digits and dashes")),
    program: text(100).check(z.regex(/^[^\s/]+$/, "must be a program's name, without a folder or arguments")),
    subcommand: described("The words that follow the program.", text(200)),
    flags: described("All of these must be present. A bar separates spellings.", flags()),
    unless_flags: described("None of these may be present.", flags()),
    verdict: described("Defaults to ask.", objection()),
    reason: text(200),
    advice: described("What to do instead.", text(200)),
    matches: described("Lines that the rule must flag.", z.array(z.string())),
    ignores: described("Lines that the rule must not flag.", z.array(z.string())),
  });

const exception = () =>
  z
    .strictObject({
      rule: described("A rule's id, or a family.", text(100)),
      command: described("The whole command, word for word. A word may hold *.", text(1024)),
      runs: described("What the line in command runs, as in its script. allow --always writes it.", text(1024)),
      target: described("The cluster, account, database or machine, as a message names it.", text(1024)),
      path: described("What the command acts on is this path, or inside it.", rootedPath()),
      cwd: described("The command runs in this folder, or below it.", rootedPath()),
      exact: described("The command is the whole line, letter for letter, typed in cwd itself.", z.boolean()),
    })
    .check(
      z.refine(({ rule, command, path }) => Boolean(rule ?? command ?? path), "needs a rule, a command or a path"),
    );

const targets = () =>
  z.strictObject({
    production: described("More names that mean production. * is any text.", z.array(text(200))),
    disposable: described("Names whose deletions pass. Not in a project's file.", z.array(text(200))),
  });

const handler = () =>
  z.strictObject({
    command: text(4096).check(z.describe("A program and its arguments. It is run without a shell.")),
  });

/** A project's file. Everything in it can only raise a verdict. */
const PROJECT_SETTINGS = {
  version: () => described("The version of this format.", z.literal(1)),
  rules: () => described("A verdict for each rule id or family.", z.record(z.string(), verdict())),
  protect: () => described("Paths that must not be deleted, overwritten or moved.", z.array(protectedPath())),
  custom: () => described("Rules of your own.", z.array(customRule())),
  targets: () => described("Clusters, profiles, databases and machines, by name.", targets()),
};

/** An administrator's or a user's file. */
const ALL_SETTINGS = {
  ...PROJECT_SETTINGS,
  locked: () => described("In the system's file: users may only tighten.", z.boolean()),
  profile: () => described("How much is refused.", z.enum(PROFILES)),
  read_only_extra: () => described("Commands added to the read-only profile's list.", commands()),
  kill_switch: () => described("Block every command.", z.boolean()),
  deny: () => described("Commands that are always blocked.", commands()),
  allow_only: () => described("If present, only these commands may run.", commands()),
  sandbox: () => described("Block paths outside this folder.", rootedPath()),
  observe: () => described("Only report what would have been refused.", z.boolean()),
  audit: () => described("Keep a log of flagged lines. Defaults to true.", z.boolean()),
  undo: () => described("Keep copies for secondlook undo. Defaults to true.", z.boolean()),
  checkpoints: () =>
    described("Mirror unsaved work before scripts and unknown programs. Defaults to true.", z.boolean()),
  handler: () => described("Programs of your own that also judge each line.", z.array(handler())),
  exception: () => described("Findings to let through.", z.array(exception())),
  judge: () => described("The AI judge's model.", judgeSchema()),
  mcp: () => described("The shell tool of `secondlook mcp`.", mcpSchema()),
};

export type Settings = { [Key in keyof typeof ALL_SETTINGS]?: z.infer<ReturnType<(typeof ALL_SETTINGS)[Key]>> };
export type CustomRule = z.infer<ReturnType<typeof customRule>>;
export type Exception = z.infer<ReturnType<typeof exception>>;

/** Building a schema takes longer than checking with it, so a handler builds only the `keys` that a file has. */
export function policySchema(scope: PolicyScope = "user", keys?: readonly string[]): z.ZodMiniType<Settings> {
  const settings = Object.entries(scope === "project" ? PROJECT_SETTINGS : ALL_SETTINGS);
  const needed = keys ? settings.filter(([key]) => keys.includes(key)) : settings;
  return z.strictObject(Object.fromEntries(needed.map(([key, build]) => [key, build()])));
}
