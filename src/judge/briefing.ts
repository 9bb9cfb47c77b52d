// What secondlook found and the line does not show, in words for a model. No source is quoted, and all of it is redacted.
import { type Analysis, scriptOf } from "../model/analysis.ts";
import type { Effect, PlacedPath } from "../model/effect.ts";
import type { JudgedTarget } from "../model/target.ts";
import { findAction, isKnownReader } from "../policy/read-only/arguments.ts";
import type { DataLoss } from "../syntax/readers/action.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Masker } from "./masking.ts";

const MOST_ITEMS = 30;
const LONGEST_ITEM = 160;
const MOST_SUBCOMMANDS = 3;
const HTTP_METHODS = ["POST", "PUT", "PATCH", "DELETE"];

/** Commands that only steer the shell. */
const SHELL_WORK = ["", "set", "export", "local", "read", "shift", "exit", "return", "trap", "unset", "source", "."];

const DATA_LOSSES: Record<DataLoss, string> = {
  "drop-database": "drops a database",
  "drop-table": "drops a table",
  "drop-column": "drops a column",
  "drop-object": "drops a part of a database",
  truncate: "empties a table",
  "delete-all": "deletes every row of a table",
  "update-all": "changes every row of a table",
  flush: "empties a database",
  shutdown: "stops a database server",
  "end-sessions": "ends database sessions",
  "delete-some": "deletes some rows of a table",
  "update-some": "changes some rows of a table",
  alter: "changes the structure of a table",
};

/** A sentence in parts. Each is redacted alone, so that a command's first word is still known for a program. */
type Sentence = readonly string[];

function spell(sentences: readonly Sentence[], redact: Masker): string[] | undefined {
  const distinct = [...new Map(sentences.map((parts) => [parts.join(" "), parts])).values()];
  const shown = distinct.slice(0, MOST_ITEMS).map((parts) =>
    parts
      .map((part) => redact(part))
      .join(" ")
      .slice(0, LONGEST_ITEM),
  );
  if (distinct.length > MOST_ITEMS) shown.push(`and ${distinct.length - MOST_ITEMS} more`);
  return shown.length > 0 ? shown : undefined;
}

/** `cluster prod-eu/payments (production)` */
export function describeTargets(targets: readonly JudgedTarget[], redact: Masker): string[] | undefined {
  const sentences = targets.flatMap(({ kind, name, standing, isCertain }): Sentence[] => {
    if (isCertain) return [[`${kind} ${name}${standing === "other" ? "" : ` (${standing})`}`]];
    return standing === "production" ? [[`perhaps a production ${kind}`]] : [];
  });
  return spell(sentences, redact);
}

function nameOf({ word, path, contents }: PlacedPath): string {
  if (word.kind === "unknown") return "a computed path";
  if (path === undefined) return word.text;
  return contents ? `${path}/*` : path;
}

function describeEffect(effect: Effect): string | undefined {
  if ("target" in effect && effect.target.zone === "sink") return undefined;
  switch (effect.kind) {
    case "delete":
      return `deletes ${effect.extent === "named" ? "" : "files in "}${nameOf(effect.target)}`;
    case "write":
      return `${effect.mode === "append" || effect.mode === "edit" ? "changes" : "overwrites"} ${nameOf(effect.target)}`;
    case "unpack":
      return `copies files into ${nameOf(effect.target)}`;
    case "move":
      return `moves ${nameOf(effect.target)} to ${nameOf(effect.destination)}`;
    case "permissions":
      return `changes the permissions of ${nameOf(effect.target)}`;
    case "send":
      return `uploads ${nameOf(effect.target)}`;
    case "discard":
      return "discards work in git";
    case "run":
      return effect.origin === "download" ? "runs downloaded code" : "runs code that could not be read";
    case "data":
      return `${DATA_LOSSES[effect.loss]}${effect.object ? `: ${effect.object}` : ""}`;
    default:
      return undefined;
  }
}

/** The program with its subcommands, and the hosts that it calls: `runs aws s3 sync`, `runs curl DELETE example.com`. */
function describeCommand(invocation: Invocation): Sentence | undefined {
  const { program, args } = invocation;
  if (SHELL_WORK.includes(program) || (isKnownReader(program) && findAction(invocation) === undefined))
    return undefined;
  const words = args.map(({ text }) => text);
  const end = words.findIndex((word, at) => at === MOST_SUBCOMMANDS || !/^[a-z][a-z\d:-]*$/.test(word));
  const hosts = words.flatMap((word) => /^\w+:\/\/(?:\S*@)?([\w.-]+)(?::\d+)?(?:[/?]|$)/.exec(word)?.[1] ?? []);
  const methods = words.filter((word) => HTTP_METHODS.includes(word));
  return ["runs", [program, ...(end < 0 ? words : words.slice(0, end))].join(" "), ...methods, ...hosts];
}

/** What the line's scripts, recipes and shell functions change and run: `deploy.sh deletes /srv/shop/old`. */
export function describeHiddenWork(analysis: Analysis, redact: Masker): string[] | undefined {
  const { effects, invocations, optional, line, functions } = analysis;
  const describe = (part: Effect | Invocation): Sentence[] => {
    const script = scriptOf(part);
    const { program } = "invocation" in part ? part.invocation : part;
    const isInFunction = functions !== undefined && !line.includes(program);
    if (!script && !isInFunction) return [];
    const deed = "invocation" in part ? describeEffect(part) : describeCommand(part);
    const doubt = script && script.reach !== "certain" ? ["sometimes"] : [];
    return deed ? [[script?.name ?? "a shell function", doubt, deed].flat()] : [];
  };
  return spell([...effects, ...invocations, ...optional].flatMap(describe), redact);
}
