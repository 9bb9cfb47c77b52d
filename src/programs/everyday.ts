// Rows that vouch for a call. Their pattern is one line of plain words, with which the call must begin.
import type { Everyday, Subcommand } from "../model/subcommand.ts";

export const NO_OPERAND = /^$/;
export const ANY_OPERAND = /^/;
/** A branch, test or host. Not a URL, a refspec, an assignment or a path that leaves the folder. */
const NAME = /^(?!.*\.\.\/)[\w.][\w./@,-]*(?:::[\w:]+)?$/;

const everyday =
  (kind: Everyday["kind"]) =>
  (commands: string, options = "", operand = NAME): Subcommand => ({ commands, everyday: { kind, options, operand } });

export const queries = everyday("query");
export const works = everyday("work");
export const builds = everyday("build");
export const checks = everyday("tool");
export const startsTool = everyday("runner");

/** A program that is typed bare opens a prompt or a screen of its own. */
export const worksBare = (commands = "*"): Subcommand => works(commands, "", NO_OPERAND);

/** To others, such as emerge, these words are packages to install. */
export const QUERIES_PACKAGES = queries(
  "apt|dnf|yum|apk|brew|pip|pip3 list|ls|search|show|info|outdated|freeze",
  "g installed upgradable depth=",
);
