import type { $ZodIssue as Issue } from "zod/v4/core";
import type { PolicyFile } from "../policy.ts";
import type { Problem } from "../problem.ts";
import { policySchema } from "../schema/settings.ts";
import { isTable } from "../tidy.ts";
import { didYouMean } from "./closest.ts";
import { lineFinder } from "./locate.ts";

type Path = readonly PropertyKey[];
type Explanation = Pick<Problem, "message" | "fix">;

const SCHEMA = policySchema() as SchemaNode;
const TOP_KEYS = keysAt(SCHEMA, []);
const TABLE_LISTS = ["protect", "custom", "exception", "handler"];
const TYPES: Record<string, string> = {
  string: "text in quotes",
  boolean: "true or false, without quotes",
  number: "a number, without quotes",
  array: 'a list, such as ["a", "b"]',
  object: "a table",
  record: "a table",
};

/** Names that people guess, or know from other tools. */
const GUESSES: [RegExp, string][] = [
  [/^(?:deny|denied|black|block|forbid)/, 'Did you mean "deny"?'],
  [/^(?:allow|white)/, 'To let a flagged line through, add an [[exception]]. To block all others, use "allow_only".'],
  [/^protect|paths$/, 'Write each path as a table headed [[protect]], with path = "...".'],
  [/^(?:production|disposable)$/, "Put it below a [targets] heading."],
  [/^mode$|^strict$|^read_?only$/, 'Write profile = "strict" or "read-only", or observe = true.'],
  [/^(?:dry_run|test_mode)$/, 'Did you mean "observe"?'],
  [/^(?:policy|settings|general|secondlook)$/, "Remove that heading: settings go at the top of the file."],
];

interface SchemaNode {
  readonly def: { shape?: Record<string, SchemaNode>; innerType?: SchemaNode; element?: SchemaNode };
}

function keysAt({ def }: SchemaNode, path: Path): string[] {
  if (def.innerType) return keysAt(def.innerType, path);
  if (path.length === 0) return Object.keys(def.shape ?? {});
  const inner = def.element ?? def.shape?.[String(path[0])];
  return inner ? keysAt(inner, path.slice(1)) : [];
}

const misplaced = (key: string): Explanation => ({
  message: `"${key}" has fallen into the table above it`,
  fix: "Move it above the first [heading].",
});

function explainKey(key: string, path: Path): Explanation {
  if (TOP_KEYS.includes(key)) {
    if (path.length > 0) return misplaced(key);
    return { message: `a project cannot set "${key}"`, fix: "Remove it, or move it to your own policy." };
  }
  const keys = keysAt(SCHEMA, path);
  const guess = path.length === 0 ? GUESSES.find(([names]) => names.test(key))?.[1] : undefined;
  const fix = didYouMean(key, keys) ?? guess ?? `The keys here are ${keys.join(", ")}.`;
  return { message: `unknown key "${key}"`, fix };
}

function explainValue(issue: Issue): Explanation {
  const key = String(issue.path.findLast((part) => typeof part === "string"));
  if (issue.path[0] === "rules" && issue.path.length > 1 && TOP_KEYS.includes(key)) return misplaced(key);
  if (issue.input === undefined) return { message: `"${key}" is missing`, fix: `Add ${key} = "..." to this table.` };
  if (issue.code === "invalid_value") {
    const choices = issue.values.filter((value) => typeof value === "string");
    const fix = typeof issue.input === "string" ? didYouMean(issue.input, choices) : undefined;
    const message = `"${key}" cannot be ${JSON.stringify(issue.input)}`;
    return { message, fix: fix ?? `Use ${issue.values.map((value) => JSON.stringify(value)).join(" or ")}.` };
  }
  if (issue.code === "invalid_type") {
    const form = TABLE_LISTS.includes(key) ? `a table headed [[${key}]]` : (TYPES[issue.expected] ?? issue.expected);
    if (key === "rules" && Array.isArray(issue.input))
      return { message: '"rules" is no list', fix: "Did you mean [[custom]]?" };
    return { message: `"${key}" has the wrong kind of value`, fix: `Write it as ${form}.` };
  }
  return { message: `"${key}" is not valid`, fix: `It ${issue.message.replace("Invalid input", "is out of range")}.` };
}

export function explainIssues({ path: file }: PolicyFile, text: string, issues: readonly Issue[]): Problem[] {
  const lineOf = lineFinder(text);
  // A misspelt key also shows as a missing one, and the misspelling is the better lead.
  const misspelt = issues.flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((key) => ({ file, line: lineOf([...issue.path, key]), ...explainKey(key, issue.path) }))
      : [],
  );
  const wrong = issues.filter(({ code }) => code !== "unrecognized_keys");
  return [...misspelt, ...wrong.map((issue) => ({ file, line: lineOf(issue.path), ...explainValue(issue) }))];
}

/** Drops each mistaken setting, table, list entry or rule verdict, so that one slip does not cost the whole file. */
export function withoutMistakes(table: Record<string, unknown>, issues: readonly Issue[]): Record<string, unknown> {
  const paths = issues.flatMap((issue) =>
    issue.code === "unrecognized_keys" ? issue.keys.map((key) => [...issue.path, key]) : [issue.path],
  );
  const isEntry = ([key, inner]: Path) => key === "rules" || typeof inner === "number";
  const mistaken = new Set(paths.map((path) => path.slice(0, isEntry(path) ? 2 : 1).join("\n")));
  const keep = (key: string, value: unknown) => {
    if (Array.isArray(value)) return value.filter((_, index) => !mistaken.has(`${key}\n${index}`));
    if (!isTable(value)) return value;
    return Object.fromEntries(Object.entries(value).filter(([inner]) => !mistaken.has(`${key}\n${inner}`)));
  };
  const sound = Object.entries(table).filter(([key]) => !mistaken.has(key));
  return Object.fromEntries(sound.map(([key, value]) => [key, keep(key, value)]));
}
