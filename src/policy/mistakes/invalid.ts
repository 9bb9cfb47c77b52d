import type { Problem } from "../problem.ts";
import { POLICY } from "../schema/settings.ts";
import type { Misfit, Shape } from "../schema/shapes.ts";
import { isTable } from "../tidy.ts";
import { didYouMean } from "./closest.ts";
import { lineFinder } from "./locate.ts";

type Explanation = Pick<Problem, "message" | "fix">;

const TYPES: Record<Shape["type"], string> = {
  string: "text in quotes",
  boolean: "true or false, without quotes",
  integer: "a whole number, without quotes",
  array: 'a list, such as ["a", "b"]',
  object: "a table",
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

function keysAt(at: Misfit["at"]): string[] {
  const shape = at.reduce<Shape | undefined>((outer, key) => outer?.items ?? outer?.properties?.[key], POLICY);
  return Object.keys(shape?.properties ?? {});
}

function explainKey(key: string, table: Misfit["at"]): Explanation {
  const keys = keysAt(table);
  if (keys.includes(key))
    return { message: `a project cannot set "${key}"`, fix: "Remove it, or move it to your own policy." };
  const guess = table.length === 0 ? GUESSES.find(([names]) => names.test(key))?.[1] : undefined;
  return {
    message: `unknown key "${key}"`,
    fix: didYouMean(key, keys) ?? guess ?? `The keys here are ${keys.join(", ")}.`,
  };
}

function explain({ at, value, shape, need }: Misfit): Explanation {
  const key = String(at.findLast((part) => typeof part === "string"));
  if (at.length > 1 && (!shape || at[0] === "rules") && keysAt([]).includes(key))
    return { message: `"${key}" has fallen into the table above it`, fix: "Move it above the first [heading]." };
  if (!shape) return explainKey(key, at.slice(0, -1));
  if (value === undefined) return { message: `"${key}" is missing`, fix: `Add ${key} = "..." to this table.` };
  if (need) return { message: `"${key}" is not valid`, fix: `It ${need}.` };
  if (shape.enum) {
    const guess = shape.type === "string" && typeof value === "string" && didYouMean(value, shape.enum.map(String));
    const choices = shape.enum.map((choice) => JSON.stringify(choice)).join(" or ");
    return {
      message: `"${key}" cannot be ${typeof value === "object" ? "a list or a table" : JSON.stringify(value)}`,
      fix: guess || `Use ${choices}.`,
    };
  }
  if (key === "rules" && Array.isArray(value))
    return { message: '"rules" is no list', fix: "Did you mean [[custom]]?" };
  const isTableList = POLICY.properties?.[key]?.items?.type === "object";
  const form = isTableList ? `a table headed [[${key}]]` : TYPES[shape.type];
  return { message: `"${key}" has the wrong kind of value`, fix: `Write it as ${form}.` };
}

export function explainMisfits(file: string, text: string, misfits: readonly Misfit[]): Problem[] {
  const lineOf = lineFinder(text);
  // A misspelt key also shows as a missing one, and the misspelling is the better lead.
  const ordered = [...misfits.filter(({ shape }) => !shape), ...misfits.filter(({ shape }) => shape)];
  return ordered.map((misfit) => ({ file, line: lineOf(misfit.at), ...explain(misfit) }));
}

/** Drops each mistaken setting, table, list entry or rule verdict, so that one slip does not cost the whole file. */
export function withoutMisfits(table: Record<string, unknown>, misfits: readonly Misfit[]): Record<string, unknown> {
  const isEntry = ([key, inner]: Misfit["at"]) => key === "rules" || typeof inner === "number";
  const mistaken = new Set(misfits.map(({ at }) => at.slice(0, isEntry(at) ? 2 : 1).join("\n")));
  const keep = (key: string, value: unknown) => {
    if (Array.isArray(value)) return value.filter((_, index) => !mistaken.has(`${key}\n${index}`));
    if (!isTable(value)) return value;
    return Object.fromEntries(Object.entries(value).filter(([inner]) => !mistaken.has(`${key}\n${inner}`)));
  };
  const sound = Object.entries(table).filter(([key]) => !mistaken.has(key));
  return Object.fromEntries(sound.map(([key, value]) => [key, keep(key, value)]));
}
