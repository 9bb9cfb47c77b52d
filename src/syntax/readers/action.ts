export type Language =
  "sql" | "redis" | "mongo" | "python" | "javascript" | "ruby" | "perl" | "php" | "lua" | "awk" | "r";

/** Where text that the code runs came from. `input` is its own standard input. */
export type Origin = "download" | "decoded" | "input";

export type DataLoss =
  | "drop-database"
  | "drop-table"
  | "drop-column"
  | "drop-object"
  | "truncate"
  | "delete-all"
  | "update-all"
  | "flush"
  | "shutdown"
  | "end-sessions"
  // These are everyday work, except in production.
  | "delete-some"
  | "update-some"
  | "alter";

/**
 * What a piece of code would do. Strings are as the code spells them, with `UNREADABLE` for each part that it computes.
 * A path under the home folder starts with `~`.
 */
export type Action =
  | { readonly kind: "shell"; readonly script: string; readonly cwd?: string | undefined }
  | { readonly kind: "exec"; readonly argv: readonly string[]; readonly cwd?: string | undefined }
  | { readonly kind: "delete"; readonly path: string; readonly recursive: boolean }
  /** `append` also covers rewriting a file that the code has read: either way the old content is not simply lost. */
  | { readonly kind: "write"; readonly path: string; readonly append: boolean }
  | { readonly kind: "run"; readonly origin: Origin }
  | { readonly kind: "send"; readonly path: string }
  | { readonly kind: "fork-bomb" }
  | DataAction;

export interface DataAction {
  readonly kind: "data";
  readonly loss: DataLoss;
  readonly object?: string;
}

export function data(loss: DataLoss, object?: string): DataAction {
  return object ? { kind: "data", loss, object } : { kind: "data", loss };
}
