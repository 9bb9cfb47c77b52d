import type { Call } from "../syntax/command.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Word } from "../syntax/shell/word.ts";

/** The cluster, account, database or machine that a command reaches. Nothing in it is a secret. */
export interface Target {
  readonly kind: "cluster" | "account" | "workspace" | "docker" | "database" | "environment" | "machine" | "app";
  /** As a message shows it: `prod-eu/payments`. */
  readonly name: string;
  /** Its parts and other names, any of which may tell what it is: a context, its namespace, its server. */
  readonly aliases: readonly string[];
  /** By its nature it is made to be thrown away, as a kind cluster is. */
  readonly isThrowaway?: boolean;
  /** It only suggests where the command goes, as a folder called `prod` does. */
  readonly isHint?: boolean;
}

/** The names that a policy lists. `*` is any text. */
export interface TargetPatterns {
  readonly production: readonly string[];
  readonly disposable: readonly string[];
}

/** A target as it is judged. */
export interface JudgedTarget extends Target {
  readonly standing: "production" | "disposable" | "other";
  /** False if it rests on a file that the tool may not follow. It is then never named, and spares nothing. */
  readonly isCertain: boolean;
}

/** What production asks about. Reading, adding, restarting and opening a shell are none of these. */
export type TargetChange = "stop" | "delete" | "overwrite" | "migrate" | "deploy" | "test";

export interface Act {
  readonly change: TargetChange;
  /** What the command names as changed: `deployment web`. */
  readonly object?: string | undefined;
}

export type SettingsFormat = "yaml" | "json" | "ini" | "dotenv";

/** What a command can see of its surroundings. Whatever cannot be known or read is undefined. */
export interface ToolSettings {
  readonly home: string | undefined;
  /** The commands before it on the same machine, the latest first. */
  readonly earlier: readonly Invocation[];
  /** The answer will only raise a verdict, so a source counts even if the tool may not follow it. */
  readonly isGuessing: boolean;
  /** An empty variable is taken for one that is not set. */
  variable(name: string): string | undefined;
  /** A word, with the variables in it filled in. The result may be a secret. */
  spell(word: Word | undefined): string | undefined;
  /** A relative path starts at the command's folder. */
  text(path: string): string | undefined;
  /** The files that a path with a glob in its last part stands for, in order. */
  filesMatching(pattern: string): string[];
  /** Whether it is certain that nothing will be at this path when the command starts. */
  isAbsent(path: string): boolean;
  /** What a file holds. Users write these files, so take it apart with `at` and `textAt`. */
  parsed(path: string, format: SettingsFormat): Promise<unknown>;
  /** In hexadecimal. Some tools name their files by one. */
  digest(algorithm: "sha1" | "sha256", text: string): Promise<string>;
}

/** A command's own target first, then any account that it works through. */
export type Reached = readonly (Target | undefined)[];

/** The part of a program's description that says where its changes go. */
export interface Targeting {
  /** Left out, it works on the machine that it runs on. */
  readonly reaches?: (call: Call, settings: ToolSettings, change?: TargetChange) => Reached | Promise<Reached>;
  /** For a program of which only some calls have that target: `cargo test` has a database, and `cargo yank` has none. */
  readonly reachesIf?: (call: Call, change?: TargetChange) => boolean;
  /** The commands that it starts elsewhere run on that target. */
  readonly isGateway?: boolean;
}
