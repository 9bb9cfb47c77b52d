import type { Excerpt } from "./shown.ts";

/** What an agent's file tool does to one file. A relative path starts at the context's folder. */
export type FileOperation =
  | { readonly action: "write" | "edit" | "delete"; readonly path: string }
  | { readonly action: "move"; readonly path: string; readonly to: string }
  | { readonly action: "read"; readonly path: string; readonly isGlob?: boolean; readonly excerpt?: Excerpt };

/** What gets judged: a line, or a file tool's call. */
export interface Subject {
  /** The line. For a file tool, a few words that stand for the call in the log. */
  readonly command: string;
  /** Only a file tool's call has these. They never hold a file's content. */
  readonly operations?: readonly FileOperation[] | undefined;
}
