// Finds the code that an MCP tool is given to run. An argument's name is not enough: a search has a `query` too.
import { at, listAt, textAt } from "../../base/parsed.ts";
import { quote } from "../../syntax/shell/word.ts";
import { hasAny, RUNS } from "./names.ts";
import { type Request, textsIn } from "./request.ts";

interface Code {
  readonly language: "shell" | "sql" | "redis" | "mongo";
  readonly text: string;
}

const SQL_WORDS = ["sql", "psql", "mysql", "sqlite", "cql", "migration", "statement", "transaction", "ddl", "dml"];
const QUERY_ENDINGS = ["query", "queries", "execute", "exec", "run", "database", "db", "data", "table"];
const SQL_ARGUMENTS = ["sql", "sql_query", "sql_statement", "sql_statements", "migration_sql", "ddl"];
const SHELL_WORDS = ["shell", "bash", "sh", "zsh", "terminal", "command", "commands", "cmd", "cli", "ssh"];
const COMMAND_ARGUMENTS = ["command", "commands", "cmd", "command_line", "cli_command", "shell_command"];
const KUBECTL_OPTIONS = ["namespace", "context", "replicas", "filename", "all_namespaces", "dry_run"];
/** Servers that take a list of words still act on these. */
const OPERATORS = ["|", "||", "&&", ";", ">", ">>", "<"];

const lineOf = (words: readonly unknown[]) =>
  words.map((word) => (OPERATORS.includes(String(word)) ? word : quote(String(word)))).join(" ");

function statementsIn({ words, serverWords, input, onlyReads }: Request): string[] {
  // `read_query` runs what it is sent, and so does `explain_query` if it is to time it.
  const runsAnyway = (words.includes("read") && hasAny(words, ["query", "sql"])) || input.get("analyze") === true;
  if (onlyReads && !runsAnyway) return [];
  const runs = runsAnyway || hasAny(words, RUNS);
  const isSql = hasAny(words, SQL_WORDS);
  const names = [
    ...(isSql || runs || hasAny(serverWords, SQL_WORDS) ? SQL_ARGUMENTS : []),
    ...(isSql || (runs && QUERY_ENDINGS.includes(words.at(-1) ?? ""))
      ? ["query", "queries", "statement", "statements"]
      : []),
    ...(isSql ? COMMAND_ARGUMENTS : []),
  ];
  const inObjects = names.flatMap((name) => listAt(input.get(name))).flatMap((each) => textAt(each, "sql") ?? []);
  return [...textsIn(input, names), ...inObjects];
}

function commandsIn({ words, serverWords, input, onlyReads }: Request): string[] {
  const isShell = hasAny([...words, ...textsIn(input, ["language"])], SHELL_WORDS);
  if (onlyReads || !(isShell || hasAny(words, RUNS) || hasAny(serverWords, SHELL_WORDS))) return [];
  const names = [...COMMAND_ARGUMENTS, ...(isShell || words.includes("process") ? ["script", "code", "input"] : [])];
  const args = listAt(input.get("args") ?? input.get("arguments"));
  return names.flatMap((name) => {
    const value = input.get(name);
    if (typeof value === "string") return args.length > 0 ? `${value} ${lineOf(args)}` : value;
    const items = listAt(value);
    const areWords = name !== "commands" && items.length > 0 && !/\s/.test(String(items[0]));
    return (areWords ? [items] : items).map((item) =>
      Array.isArray(item) ? lineOf(item) : (textAt(item, "command") ?? String(item)),
    );
  });
}

/** Only whether a filter is empty matters, so its values stay out of the log. */
function mongoCallIn({ words, input }: Request): string[] {
  const [verb, extent] = words.slice(-2);
  const [collection] = textsIn(input, ["collection"]);
  if (!collection || extent !== "many" || (verb !== "delete" && verb !== "update")) return [];
  const filter = Object.keys(input.get("filter") ?? {}).length > 0 ? "{ field: 1 }" : "{}";
  return [`db.getCollection(${JSON.stringify(collection)}).${verb}Many(${filter})`];
}

/** `kubectl_delete` and its kin take the parts of a kubectl command. */
function kubectlIn({ words, input, onlyReads }: Request): string[] {
  const [program, subcommand] = words.slice(-2);
  if (program !== "kubectl" || onlyReads) return [];
  const verbs = [
    ...(subcommand === "generic" ? textsIn(input, ["command"]) : [subcommand]),
    ...textsIn(input, ["sub_command"]),
  ];
  const given = { ...Object(input.get("flags")), selector: input.get("label_selector") };
  if (input.get("manifest")) given.filename = "-";
  const options = [...new Set([...Object.keys(given), ...KUBECTL_OPTIONS])].flatMap((name) => {
    const value = at(given, name) ?? input.get(name) ?? false;
    return value === false ? [] : `--${name.replace("_", "-")}${value === true ? "" : `=${value}`}`;
  });
  return [lineOf([program, ...verbs, ...textsIn(input, ["resource_type", "name", "args"]), ...options])];
}

export function codeIn(request: Request): Code | undefined {
  const isRedis = hasAny([...request.words, ...request.serverWords], ["redis", "valkey"]);
  const commands = commandsIn(request).join("\n");
  const stdin = textsIn(request.input, ["stdin"])[0];
  const found = [
    ["shell", kubectlIn(request).join("")],
    ["mongo", mongoCallIn(request).join("")],
    ["sql", statementsIn(request).join(";\n")],
    [isRedis ? "redis" : "shell", commands && stdin ? `${commands} <<< ${quote(stdin)}` : commands],
  ] as const;
  return found.map(([language, text]) => ({ language, text })).find(({ text }) => text !== "");
}
