import { PROFILES } from "../profiles.ts";
import { JUDGE } from "./judge.ts";
import { MCP } from "./mcp.ts";
import {
  ANY_TEXT,
  COMMANDS,
  described,
  listOf,
  mapOf,
  matching,
  oneOf,
  onOrOff,
  PATH,
  ROOTED_PATH,
  type Shape,
  table,
  text,
  type ValueOf,
} from "./shapes.ts";

/** Whose file it is. */
export type PolicyScope = "system" | "user" | "project";

const OBJECTION = described("Defaults to ask.", oneOf(["ask", "block"]));
const FLAGS = listOf(matching(text(100), /^-[^\s|]+(\|-[^\s|]+)*$/, 'must be a flag, such as "-f|--force"'));

const PROTECTED_PATH = table(
  { path: PATH, verdict: OBJECTION, reason: described("Added to the message.", text(200)) },
  "path",
);

const CUSTOM_KEYS = {
  id: matching(ANY_TEXT, /^[a-z\d][a-z\d.-]{0,59}$/, "must be lower-case letters, digits and dashes"),
  program: matching(text(100), /^[^\s/]+$/, "must be a program's name, without a folder or arguments"),
  subcommand: described("The words that follow the program.", text(200)),
  flags: described("All of these must be present. A bar separates spellings.", FLAGS),
  unless_flags: described("None of these may be present.", FLAGS),
  verdict: OBJECTION,
  reason: text(200),
  advice: described("What to do instead.", text(200)),
  matches: described("Lines that the rule must flag.", listOf(ANY_TEXT)),
  ignores: described("Lines that the rule must not flag.", listOf(ANY_TEXT)),
};
const CUSTOM_RULE = table(CUSTOM_KEYS, "id", "program", "reason");

const EXCEPTION = {
  ...table({
    rule: described("A rule's id, or a family.", text(100)),
    command: described("The whole command, word for word. A word may hold *.", text(1024)),
    runs: described("What the line in command runs, as in its script. allow --always writes it.", text(1024)),
    target: described("The cluster, account, database or machine, as a message names it.", text(1024)),
    path: described("What the command acts on is this path, or inside it.", ROOTED_PATH),
    cwd: described("The command runs in this folder, or below it.", ROOTED_PATH),
    exact: onOrOff("The command is the whole line, letter for letter, typed in cwd itself."),
  }),
  anyOf: [{ required: ["rule"] }, { required: ["command"] }, { required: ["path"] }] as const,
};

const TARGETS = table({
  production: described("More names that mean production. * is any text.", listOf(text(200))),
  disposable: described("Names whose deletions pass. Not in a project's file.", listOf(text(200))),
});

const HANDLER = table({ command: described("A program and its arguments. It gets no shell.", text(4096)) }, "command");

/** A project's file. Everything in it can only raise a verdict. */
const PROJECT_KEYS = {
  version: described<1>("The version of this format.", { type: "integer", enum: [1] }),
  rules: described("A verdict for each rule id or family.", mapOf(oneOf(["allow", "ask", "block"]))),
  protect: described("Paths that must not be deleted, overwritten or moved.", listOf(PROTECTED_PATH)),
  custom: described("Rules of your own.", listOf(CUSTOM_RULE)),
  targets: described("Clusters, profiles, databases and machines, by name.", TARGETS),
};

/** An administrator's or a user's file. */
export const POLICY = table({
  ...PROJECT_KEYS,
  locked: onOrOff("In the system's file: users may only tighten."),
  profile: described("How much is refused.", oneOf(PROFILES)),
  read_only_extra: described("Commands added to the read-only profile's list.", COMMANDS),
  kill_switch: onOrOff("Block every command."),
  deny: described("Commands that are always blocked.", COMMANDS),
  allow_only: described("If present, only these commands may run.", COMMANDS),
  sandbox: described("Block paths outside this folder.", ROOTED_PATH),
  observe: onOrOff("Only report what would have been refused."),
  audit: onOrOff("Keep a log of flagged lines. Defaults to true."),
  undo: onOrOff("Keep copies for secondlook undo. Defaults to true."),
  checkpoints: onOrOff("Mirror unsaved work before scripts and unknown programs. Defaults to true."),
  handler: described("Programs of your own that also judge each line.", listOf(HANDLER)),
  exception: described("Findings to let through.", listOf(EXCEPTION)),
  judge: described("The AI judge's model.", JUDGE),
  mcp: described("The shell tool of `secondlook mcp`.", MCP),
});

export type Settings = ValueOf<typeof POLICY>;
export type CustomRule = ValueOf<typeof CUSTOM_RULE>;
export type Exception = ValueOf<typeof EXCEPTION>;

export const shapeFor = (scope: PolicyScope): Shape => (scope === "project" ? table(PROJECT_KEYS) : POLICY);

/** For editors. Draft 7 is the newest that their TOML extensions all read. */
export function jsonSchema(): object {
  const schema = { title: "secondlook policy", $schema: "http://json-schema.org/draft-07/schema#", ...POLICY };
  return JSON.parse(JSON.stringify(schema, (_, value) => (value instanceof RegExp ? value.source : value)));
}
