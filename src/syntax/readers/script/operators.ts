import { UNREADABLE } from "../../../base/markers.ts";
import { environmentVariable, joinPaths, withDefault } from "./meanings.ts";
import type { CodeReading } from "./program.ts";
import { concatenate, derivedFrom, flatten, format, text, UNKNOWN, type Value } from "./value.ts";

const ENVIRONMENTS = ["os.environ", "process.env", "Bun.env", "ENV", "$ENV", "$_ENV", "$_SERVER", "ENVIRON"];
/** Methods of those, which their languages describe. */
const GETTERS = ["get", "fetch"];
const ARGUMENTS_FROM_ZERO = ["ARGV", "$ARGV"];
const ARGUMENTS_FROM_ONE = ["sys.argv", "$argv"];
const MAX_NAME_LENGTH = 200;
const MAX_JOINED_ITEMS = 100;

export function combine(left: Value, operator: string, right: Value, program: CodeReading): Value {
  if (operator === "+" && left.items && left.items.length < MAX_JOINED_ITEMS) {
    return { ...UNKNOWN, items: flatten([left, right]) };
  }
  if (operator === program.operators.concatenation) return concatenate([left, right]);
  if (operator === "|" && program.operators.pipe) return program.operators.pipe(left, right, program);
  if (["||", "??", "or"].includes(operator)) return withDefault(left, right);
  if (operator === "/") return joinPaths([left, right]);
  return operator === "%" ? format(program.reuse(left), flatten([right])) : derivedFrom([left, right]);
}

/** `owner.key` or `owner[key]` */
export function member(owner: Value, key: string, { args }: CodeReading): Value {
  if (ENVIRONMENTS.includes(owner.name) && !GETTERS.includes(key)) return environmentVariable(key);
  if (ARGUMENTS_FROM_ZERO.includes(owner.name)) return text(args[Number(key)] ?? UNREADABLE);
  if (ARGUMENTS_FROM_ONE.includes(owner.name)) return text(args[Number(key) - 1] ?? UNREADABLE);
  return owner.fields?.get(key) ?? { ...derivedFrom([owner]), name: `${owner.name}.${key}`.slice(-MAX_NAME_LENGTH) };
}
