import { resolvePath } from "../../base/paths.ts";

/** A host's JSON object. Only the fields that are used get checked: hosts add new ones all the time. */
export type Payload = Readonly<Record<string, unknown>>;

export function objectIn(value: unknown, what: string): Payload {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value as Payload;
  throw new Error(`bad payload: ${what} is not a JSON object`);
}

export function parseObject(json: string, what: string): Payload {
  let value: unknown;
  try {
    value = JSON.parse(json.trim());
  } catch {
    // The parser's own message quotes the input.
    throw new Error(`bad payload: ${what} is ${json.trim() ? "not valid JSON" : "empty"}`);
  }
  return objectIn(value, what);
}

export function textIn(payload: Payload, field: string): string {
  const value = payload[field];
  if (typeof value === "string") return value;
  throw new Error(`bad payload: "${field}" must be a string`);
}

/** Each of `folders` that is given is taken from the one before, as by `cd`. Empty if that leads nowhere. */
export function folderFrom(...folders: unknown[]): string {
  const given = folders.filter((folder): folder is string => typeof folder === "string" && folder !== "");
  return given.reduce<string | undefined>((from, folder) => resolvePath(folder, from), undefined) ?? "";
}

/** `PreToolUse` as `pre_tool_use`. */
export const snakeCase = (event: string): string => event.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
