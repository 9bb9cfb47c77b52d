import { LimitReached } from "../../base/limits.ts";

const MAX_DEPTH = 200;

/** Readers recurse into brackets and strings; this keeps them off the end of the stack. */
export function deeper(depth: number): number {
  if (depth >= MAX_DEPTH) throw new LimitReached(`${MAX_DEPTH} levels of nesting in code`);
  return depth + 1;
}
