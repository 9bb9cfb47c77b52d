// What the name of an MCP tool says that it does. Hosts do not pass on the server's own hints.

const READS = [
  ...["get", "list", "read", "search", "find", "fetch", "show", "describe", "view", "inspect", "check", "count"],
  ...["explain", "analyze", "validate", "suggest", "preview", "lookup"],
];
export const RUNS = ["run", "exec", "execute", "start", "spawn", "call", "send", "interact", "query", "apply"];
const CHANGES = {
  delete: [
    "delete",
    "drop",
    "destroy",
    "remove",
    "rm",
    "purge",
    "terminate",
    "wipe",
    "erase",
    "truncate",
    "reset",
    "uninstall",
    "teardown",
  ],
  stop: ["stop", "pause", "shutdown"],
  deploy: ["deploy"],
};
const VERBS = [...READS, ...RUNS, ...Object.values(CHANGES).flat(), "create", "add", "write", "edit", "update", "move"];
const PREPOSITIONS = ["from", "in", "by", "for", "of", "on", "to", "with"];

/** `dropDatabase`, `drop-database` and `drop_database` are the same two words. */
export const wordsOf = (name: string): string[] =>
  name
    .split(/[^a-zA-Z0-9]+|(?<=[a-z])(?=[A-Z])/)
    .filter(Boolean)
    .map((word) => word.toLowerCase());

export const hasAny = (words: readonly string[], among: readonly string[]): boolean =>
  words.some((word) => among.includes(word));

/** Takes `mcp__SERVER__TOOL` apart. In `SERVER_TOOL` or `SERVER-TOOL`, the tool is taken to start at its verb. */
export function splitName(joined: string): { server: string; tool: string } {
  const name = joined.replace(/^mcp[_:]+/i, "");
  const exact = /^(.+?)(?:__|[/:])(.+)$/.exec(name);
  if (exact) return { server: exact[1] ?? "", tool: exact[2] ?? "" };
  const parts = name.split(/(?<=[_-])/);
  const verbAt = parts.findIndex((part) => [...VERBS, "kubectl"].includes(wordsOf(part)[0] ?? ""));
  // A verb at the end follows its object, as in `bucket_delete`.
  const followsObject = verbAt > 1 && verbAt === parts.length - 1 && parts[verbAt] !== "query";
  const at = verbAt < 0 ? Math.min(1, parts.length - 1) : verbAt - Number(followsObject);
  return { server: parts.slice(0, at).join("").slice(0, -1), tool: parts.slice(at).join("") };
}

export interface Meaning {
  readonly onlyReads: boolean;
  readonly change: string | undefined;
  /** What the verb acts on: a `member` in `remove_member_from_project`, and an `item` in `delete_project_item`. */
  readonly object: string;
}

export function meaningOf(words: readonly string[]): Meaning {
  const changeBy = (word = "") => Object.entries(CHANGES).find(([, verbs]) => verbs.includes(word))?.[0];
  const first = words.findIndex((word) => VERBS.includes(word));
  const onlyReads = READS.includes(words[first] ?? "") || words.join(" ").endsWith("query logs");
  // `run` is also a noun, as in `cloud_run_delete_service`.
  const at = RUNS.includes(words[first] ?? "") ? words.findIndex(changeBy) : first;
  const behind = words.slice(at + 1);
  const end = behind.findIndex((word) => PREPOSITIONS.includes(word));
  const object = behind.slice(0, end < 0 ? undefined : end).at(-1) ?? words[at - 1] ?? "";
  return { onlyReads, change: changeBy(words[at]), object };
}
