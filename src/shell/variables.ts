import type { Frame } from "./frame.ts";
import type { Syntax } from "./parse.ts";
import type { Value } from "./scope.ts";
import { basename } from "./word.ts";

const NEVER_EMPTY = /^(?:[$?#!0-]|RANDOM|E?UID|PPID|BASHPID|HOSTNAME|SECONDS|EPOCHSECONDS|LINENO)$/;

/** Variables whose meaning is the same in every shell. The handler's own environment is not consulted. */
function conventional(name: string, { walk, scope }: Frame): string | undefined {
  switch (name) {
    case "HOME":
      return walk.home;
    case "USER":
    case "LOGNAME":
      return basename(walk.home);
    case "PWD":
      return scope.cwd ?? ".";
    case "OLDPWD":
      return scope.previousCwd;
    case "TMPDIR":
      return "/tmp";
    case "SHELL":
    case "BASH":
      return "/bin/bash";
    case "IFS":
      return " \t\n";
    default:
      return undefined;
  }
}

function known(name: string, frame: Frame): Value | undefined {
  const isPositional = /^(?:[1-9]\d*|\*)$/.test(name);
  const value = frame.scope.get(isPositional ? "@" : name);
  if (value === undefined) {
    const text = conventional(name, frame);
    return text === undefined ? undefined : { items: [text] };
  }
  if (!value || !isPositional) return value ?? undefined;
  return { ...value, items: [name === "*" ? value.items.join(" ") : (value.items[Number(name) - 1] ?? "")] };
}

const unknown = (source: string, mayBeEmpty: boolean, frame: Frame, fallback?: string): Value => ({
  items: [frame.walk.holes.mark({ source, mayBeEmpty, fallback })],
});

function pick(value: Value, name: string, index = "0"): Value {
  if (name === "@" || index === "@") return value;
  return { ...value, items: [index === "*" ? value.items.join(" ") : (value.items[Number(index)] ?? "")] };
}

/** `$name` */
export function variableValue(name: string, frame: Frame): Value {
  const value = known(name, frame);
  return value ? pick(value, name) : unknown(`$${name}`, !NEVER_EMPTY.test(name), frame);
}

function trimmed(text: string, operator: string, affix: string): string {
  if (operator.startsWith("#")) return text.startsWith(affix) ? text.slice(affix.length) : text;
  return text.endsWith(affix) ? text.slice(0, text.length - affix.length) : text;
}

/** `${name...}`, given the expanded operand of its operator. */
export function parameterValue(part: Syntax.ParameterExpansionPart, operand: string, frame: Frame): Value {
  const { parameter, operation, prefix, text } = part;
  const index = part.index?.text;
  const whole = prefix || !/^(?:\d+|[@*])$/.test(index ?? "0") ? undefined : known(parameter, frame);
  const value = whole && pick(whole, parameter, index);

  if (!operation) return value ?? unknown(text, prefix !== "#" && !NEVER_EMPTY.test(parameter), frame);
  if (operation.type === "Default") {
    const isChecked = operation.operator.endsWith("?") || (operand !== "" && !operation.operator.endsWith("+"));
    if (!value) return unknown(text, !isChecked, frame, /[-=]$/.test(operation.operator) ? operand : undefined);
    const isSet = value.items.some(Boolean) || !operation.operator.startsWith(":");
    if (operation.operator.endsWith("+")) return { items: [isSet ? operand : ""] };
    return isSet ? value : { items: [operand] };
  }
  if (operation.type === "Remove" && value && !/[*?[]/.test(operand)) {
    return { ...value, items: value.items.map((item) => trimmed(item, operation.operator, operand)) };
  }
  return unknown(text, !value, frame);
}
