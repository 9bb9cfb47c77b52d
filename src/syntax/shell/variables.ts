import { hasHole } from "../../base/markers.ts";
import { basename, normalise } from "../../base/paths.ts";
import type { Frame } from "./frame.ts";
import type { Syntax } from "./parse.ts";
import type { VariableValue } from "./scope.ts";
import { editOf, LONGEST_EDITED, sliceBounds } from "./text-operations.ts";

const NEVER_EMPTY = [
  ["$", "?", "#", "!", "0", "-", "RANDOM", "UID", "EUID", "PPID", "BASHPID"],
  ["HOSTNAME", "SECONDS", "EPOCHSECONDS", "LINENO"],
].flat();

/** The walk knows these better than an environment does. */
const FOLLOWED = ["HOME", "PWD", "_", "IFS"];

/** Variables whose meaning is the same in every shell. */
function conventional(name: string, { walk, scope, home = walk.home }: Frame): string | undefined {
  switch (name) {
    case "HOME":
      return home;
    case "USER":
    case "LOGNAME":
      return basename(home);
    case "PWD":
      return scope.cwd ?? ".";
    case "OLDPWD":
      return scope.previousCwd;
    case "_":
      return scope.lastArgument?.kind === "glob" ? undefined : scope.lastArgument?.marked;
    case "TMPDIR":
      // With the slash that it has on macOS, where people write `${TMPDIR}name`.
      return "/tmp/";
    case "SHELL":
    case "BASH":
      return "/bin/bash";
    case "#":
      return scope.get("@")?.items.length.toString();
    case "IFS":
      return " \t\n";
    default:
      return undefined;
  }
}

function known(name: string, frame: Frame): VariableValue | undefined {
  const isPositional = /^(?:[1-9]\d*|\*)$/.test(name);
  const value = frame.scope.get(isPositional ? "@" : name);
  if (value === undefined) {
    const inherited = frame.machine === "local" && !FOLLOWED.includes(name) ? frame.walk.inherited(name) : undefined;
    const text = inherited ?? conventional(name, frame);
    return text === undefined ? undefined : { items: [text] };
  }
  if (!value || !isPositional) return value ?? undefined;
  return { ...value, items: [name === "*" ? value.items.join(" ") : (value.items[Number(name) - 1] ?? "")] };
}

const unknown = (source: string, mayBeEmpty: boolean, frame: Frame, fallback?: string): VariableValue => ({
  items: [frame.walk.holes.mark({ source, mayBeEmpty, fallback })],
});

function pick(value: VariableValue, name: string, index = "0"): VariableValue {
  if (name === "@" || index === "@") return value;
  return { ...value, items: [index === "*" ? value.items.join(" ") : (value.items.at(Number(index)) ?? "")] };
}

/** `$name` */
export function variableValue(name: string, frame: Frame): VariableValue {
  const value = known(name, frame);
  // With `set -u`, a missing argument ends the script.
  const isFatal = frame.scope.stopsOnUnset && /^\d$/.test(name) && value?.items[0] === "";
  if (isFatal) return unknown(`$${name}`, false, frame);
  return value ? pick(value, name) : unknown(`$${name}`, !NEVER_EMPTY.includes(name), frame);
}

/** The items that `${name[index]}` or `${!name}` stands for. */
function referenced(
  { parameter, prefix, index }: Syntax.ParameterExpansionPart,
  frame: Frame,
): VariableValue | undefined {
  const whole = known(parameter, frame);
  if (!whole || prefix === "#" || (prefix && index)) return undefined;
  if (prefix) return known(whole.items.join(" "), frame);
  if (/^(?:-?\d+|[@*])$/.test(index?.text ?? "0")) return pick(whole, parameter, index?.text);
  return { items: [frame.walk.holes.oneOf(`\${${parameter}[${index?.text}]}`, whole.items)] };
}

function edited(
  value: VariableValue,
  part: Syntax.ParameterExpansionPart,
  operands: readonly string[],
  { walk }: Frame,
) {
  const { operation, parameter, index, text: source } = part;
  if (operation?.type === "Slice" && (parameter === "@" || index?.text === "@")) {
    const bounds = sliceBounds(operands);
    return bounds && { ...value, items: (parameter === "@" ? ["sh", ...value.items] : value.items).slice(...bounds) };
  }
  const edit = operation && editOf(operation, operands);
  if (!edit || value.items.some((item) => item.length > LONGEST_EDITED)) return undefined;
  // From a value that is partly unknown, only fixed text can be removed. From a lone hole, only `/` or `./`:
  // `${found%/build}` would no longer be what was found.
  const affix = operation.type === "Remove" ? operands.join("") : "*";
  const [isPattern, hasName] = [/[*?[]/.test(affix), /\w/.test(affix)];
  const hidesResult = (item: string) => hasHole(item) && (isPattern || (hasName && item.length === 1));
  if (value.items.some(hidesResult)) return undefined;
  const mayKeepName = operation.type === "Remove" || operation.type === "Slice";
  const items = value.items.map((item) => {
    walk.budget.spendText(16 * item.length);
    const result = edit(item);
    if (!value.isGlob || (mayKeepName && normalise(result) === normalise(item))) return result;
    // Each `*.zip` without its suffix is some name, and not every file.
    return result.replaceAll("*", () => walk.holes.mark({ source, mayBeEmpty: false, isName: true }));
  });
  return { ...value, items };
}

/** `${name:-operand}` and its kin, whose operators end in `-`, `=`, `+` or `?`. */
function withDefault(
  value: VariableValue | undefined,
  operator: string,
  operand: string,
  source: string,
  frame: Frame,
): VariableValue {
  if (value) {
    const isSet = value.items.some(Boolean) || !operator.startsWith(":");
    if (operator.endsWith("+")) return { items: [isSet ? operand : ""] };
    if (isSet) return value;
    return operator.endsWith("?") ? unknown(source, false, frame) : { items: [operand] };
  }
  const fallback = /[-=]$/.test(operator) ? operand : undefined;
  // `${TMP:-/tmp}` is some temp folder, whichever it is.
  if (/^(?:\/var)?\/tmp\/?$/.test(fallback ?? "")) return { items: [operand] };
  const isNeverEmpty = operator.endsWith("?") || Boolean(fallback);
  return unknown(source, !isNeverEmpty, frame, fallback);
}

/** `${name...}`, given the expanded operands of its operator. */
export function parameterValue(
  part: Syntax.ParameterExpansionPart,
  operands: readonly string[],
  frame: Frame,
): VariableValue {
  const { parameter, operation, prefix, text } = part;
  const value = referenced(part, frame);

  if (!operation) return value ?? unknown(text, prefix !== "#" && !NEVER_EMPTY.includes(parameter), frame);
  if (operation.type === "Default") return withDefault(value, operation.operator, operands[0] ?? "", text, frame);
  return (value && edited(value, part, operands, frame)) ?? unknown(text, !value, frame);
}
