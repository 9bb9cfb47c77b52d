// The policy's format is written as a JSON Schema, which editors get too, and checked here. Loading a validation
// library took a fifth of a handler's time, on every line.

import { isTable } from "../tidy.ts";

/** The part of JSON Schema that we use. */
export interface Shape<Value = unknown> {
  readonly type: "string" | "boolean" | "integer" | "array" | "object";
  readonly description?: string;
  readonly enum?: readonly Value[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly maxLength?: number;
  readonly format?: "uri";
  /** Each description goes on from "It". */
  readonly allOf?: readonly { readonly type: "string"; readonly pattern: RegExp; readonly description: string }[];
  readonly items?: Shape;
  readonly properties?: Readonly<Record<string, Shape>>;
  readonly additionalProperties?: Shape | false;
  readonly required?: readonly string[];
  readonly anyOf?: readonly { readonly required: readonly [string] }[];
}

export type ValueOf<Of> = Of extends Shape<infer Value> ? Value : never;

export const described = <Value>(description: string, shape: Shape<Value>): Shape<Value> => ({ description, ...shape });
export const onOrOff = (description: string): Shape<boolean> => ({ description, type: "boolean" });
export const oneOf = <const Value extends string>(choices: readonly Value[]): Shape<Value> => ({
  type: "string",
  enum: choices,
});
export const seconds = (minimum: number): Shape<number> => ({ type: "integer", minimum, maximum: 86_400 });
export const listOf = <Item>(items: Shape<Item>): Shape<Item[]> => ({ type: "array", items });
export const mapOf = <Item>(each: Shape<Item>): Shape<Record<string, Item>> => ({
  type: "object",
  additionalProperties: each,
});

export const table = <Keys extends Record<string, Shape>, Required extends keyof Keys & string = never>(
  properties: Keys,
  ...required: Required[]
): Shape<{ [Key in keyof Keys]?: ValueOf<Keys[Key]> } & { [Key in NoInfer<Required>]: ValueOf<Keys[Key]> }> => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});

export const matching = (shape: Shape<string>, pattern: RegExp, description: string): Shape<string> => ({
  ...shape,
  allOf: [...(shape.allOf ?? []), { type: "string", pattern, description }],
});

export const ANY_TEXT: Shape<string> = { type: "string" };
export const SOME_TEXT = matching(ANY_TEXT, /\S/, "must not be empty");

// These end up in a dialog or an agent's context. The ranges are plain, as a schema's readers may not know \p.
const PLAIN_TEXT = /^[ -~\u00a0-\u200a\u200c-\u200d\u2010-\u2027\u2030-\u205f\u2070-\uffff]*$/;
export const text = (maxLength: number) =>
  matching({ ...SOME_TEXT, maxLength }, PLAIN_TEXT, "must be one line of plain text");

export const PATH = matching(text(1024), /^[^$]*$/, "cannot hold a variable: write ~ for the home folder");
export const ROOTED_PATH = matching(PATH, /^(\/|~$|~\/)/, "must start with / or ~/");
export const COMMANDS = listOf(matching(text(1024), /^[^,]*$|\S,\S/, "must be one command: give each its own quotes"));

/** A value that does not fit. A key that is missing has no `value`, and one that is unknown no `shape`. */
export interface Misfit {
  readonly at: readonly (string | number)[];
  readonly value?: unknown;
  readonly shape?: Shape;
  /** For a value of the right type: what it lacks. */
  readonly need?: string;
}

function hasType(value: unknown, { type }: Shape): boolean {
  if (type === "array") return Array.isArray(value);
  if (type === "object") return isTable(value);
  return type === "integer" ? Number.isInteger(value) : typeof value === type;
}

function needOf(
  value: unknown,
  { allOf, format, maxLength = Infinity, minimum = 0, maximum = Infinity, anyOf }: Shape,
) {
  if (typeof value === "number" && (value < minimum || value > maximum)) return `must be from ${minimum} to ${maximum}`;
  if (isTable(value) && anyOf?.every(({ required: [key] }) => !(key in value)))
    return `needs ${anyOf
      .map(({ required }) => `a ${required}`)
      .join(", ")
      .replace(/,(?=[^,]*$)/, " or")}`;
  if (typeof value !== "string") return undefined;
  if (value.length > maxLength) return `must be at most ${maxLength} characters long`;
  if (format && !URL.canParse(value)) return "must be a URL, such as https://example.com/v1";
  return allOf?.find(({ pattern }) => !pattern.test(value))?.description;
}

function shapeOfKey({ properties = {}, additionalProperties }: Shape, key: string): Shape | undefined {
  return Object.hasOwn(properties, key) ? properties[key] : additionalProperties || undefined;
}

export function findMisfits(value: unknown, shape: Shape | undefined, at: Misfit["at"] = []): Misfit[] {
  if (!shape || !hasType(value, shape) || shape.enum?.includes(value) === false) return [{ at, value, shape }];
  if (Array.isArray(value)) return value.flatMap((item, index) => findMisfits(item, shape.items, [...at, index]));
  const keys = isTable(value) ? [...new Set([...Object.keys(value), ...(shape.required ?? [])])] : [];
  const inner = keys.flatMap((key) =>
    findMisfits((value as Record<string, unknown>)[key], shapeOfKey(shape, key), [...at, key]),
  );
  const need = inner.length === 0 && needOf(value, shape);
  return need ? [{ at, value, shape, need }] : inner;
}
