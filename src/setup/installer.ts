// What a host has to say about being installed. install.ts does the rest, in the same way for all of them.
import type { FailMode } from "@secondlook/protocol/settings";
import type { Profile } from "../model/caller.ts";
import type { HandlerName } from "./executables.ts";
import type { Flaw } from "./report.ts";

/** What the user asked for. What is left out stays as the last install had it. */
export interface HandlerChoice {
  readonly name: HandlerName;
  readonly profile?: Profile;
  readonly onError?: FailMode;
}

export interface Installation {
  /** The file that makes the host call secondlook, then any others that `write` may create. */
  readonly files: readonly [string, ...string[]];
  /** Calls the handler at `path` as the host will. Throws if that fails. Absent for a host that needs no handler. */
  test?(path: string): Promise<string>;
  /** What `write` would do, for a dry run. */
  readonly preview: string;
  /** Returns what it did. */
  write(): string;
  readonly notes?: readonly string[];
  readonly warnings?: readonly Flaw[];
  /** What the user has to do next. */
  readonly afterword: string;
}

export interface Removal {
  /** As in `Installation`. */
  readonly files: readonly [string, ...string[]];
  /** What `remove` takes away. Empty if the host is not set up. */
  readonly items: readonly string[];
  remove(): void;
  /** The host goes on needing its handler, so the copy stays. */
  readonly keepsHandler?: boolean;
  readonly notes?: readonly string[];
  /** What the user has to do next. */
  readonly afterword?: string;
}

/** Neither method changes anything. They throw if the change cannot be made. */
export interface Installer {
  installation(choice: HandlerChoice): Installation | Promise<Installation>;
  removal(): Removal | Promise<Removal>;
}
