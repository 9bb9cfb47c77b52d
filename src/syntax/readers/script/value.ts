import { UNREADABLE } from "../../../base/markers.ts";
import type { Origin } from "../action.ts";

/** As much as can be told about an expression without running it. */
export interface Value {
  /** How it was reached, with imports resolved and arguments left out: `User.objects.all`. */
  readonly name: string;
  readonly text: string;
  /** The members of a list. A loop variable has them too: it stands for each. */
  readonly items?: readonly Value[];
  readonly fields?: ReadonlyMap<string, Value>;
  readonly origin?: Origin | undefined;
  /** The file whose content it holds. */
  readonly file?: string | undefined;
}

export const UNKNOWN: Value = { name: "", text: UNREADABLE };

export function named(name: string): Value {
  return { name, text: UNREADABLE };
}

export function text(value: string): Value {
  return { name: "", text: value };
}

/** Something computed from `inputs`: unknown, but from wherever they came from. */
export function derivedFrom(inputs: readonly Value[]): Value {
  return {
    ...UNKNOWN,
    origin: inputs.find((input) => input.origin)?.origin,
    file: inputs.find((input) => input.file)?.file,
  };
}

export function concatenate(parts: readonly Value[], separator = ""): Value {
  // `+` shares the text of its operands, where `join` would copy it at each step of a long expression.
  const joined = parts.reduce((sum, part, index) => sum + (index > 0 ? separator : "") + part.text, "");
  return { ...derivedFrom(parts), text: joined };
}

export function flatten(values: readonly Value[]): Value[] {
  return values.flatMap((value) => value.items ?? value);
}

/** Fills the `%s` or `{}` places of a template. */
export function format(template: Value, values: readonly Value[], fields?: Value["fields"]): Value {
  let next = 0;
  const fill = (_: string, key = "") => (fields?.get(key) ?? (key ? undefined : values[next++]) ?? UNKNOWN).text;
  return { ...derivedFrom([template, ...values]), text: template.text.replace(/%[sdr]|\{(\w*)\}/g, fill) };
}

export function isTrue(value: Value | undefined): boolean {
  return /^(?:true|1)$/i.test(value?.name ?? "");
}

/** `{}`: the filter that chooses everything. */
export function isEmpty(value: Value): boolean {
  return value.fields?.size === 0 && value.items?.length === 0;
}
