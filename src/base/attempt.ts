/** Node's complaints about a value that came from outside, such as a path with a zero byte. */
const BAD_VALUES = [
  "ERR_INVALID_ARG_VALUE",
  "ERR_INVALID_URL",
  "ERR_FS_FILE_TOO_LARGE",
  "ERR_ENCODING_INVALID_ENCODED_DATA",
];

/** Whether our own code went wrong. The system's refusals, and a parser's complaints about its input, are no faults. */
export function isFault(error: unknown): boolean {
  const code = String((error as { code?: unknown } | undefined)?.code);
  if (BAD_VALUES.includes(code)) return false;
  return code.endsWith("MODULE_NOT_FOUND") || [TypeError, ReferenceError, RangeError].some((is) => error instanceof is);
}

/** For a `catch` that takes a failure for an answer. A fault goes on up, and makes the line ask as `input.unchecked`. */
export function rethrowFault(error: unknown): undefined {
  if (isFault(error)) throw error;
}

/** What `action` returns, or undefined if the system or a parser refuses. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    return rethrowFault(error);
  }
}
