// What a coding agent's description holds. docs/agents.md says how to add one.
import type { Payload } from "./payload.ts";

export interface Agent {
  /** Its folder in the home folder, and the variable that moves that folder or the one above it. */
  readonly home: { readonly folder: string; readonly movedBy?: string; readonly parentMovedBy?: string };
  /**
   * What no agent may change, by the end of the path. `*` is part of a name and `**` anything. A folder that ends in `/`
   * counts only when it goes as a whole.
   */
  readonly ownFiles: readonly string[];
  /** The hook has no opinion on any other tool, unless it is an MCP server's. */
  readonly tools: Tools;
  readonly events: readonly HookEvent[];
  readonly dialect: Dialect;
  readonly settings: Settings;
  /** Given the agent's own folder, the project and `/etc`. */
  offSwitches(folders: { readonly own: string; readonly project: string; readonly etc: string }): OffSwitch[];
}

/**
 * `edit` includes the editors whose `command` field says whether they view, create or change a file. A `search` shows
 * the lines that it finds, and a `search-for-files` only when told to.
 */
export type FileToolKind = "write" | "edit" | "delete" | "patch" | "read" | "search" | "search-for-files";
export type Tools = Readonly<Record<string, FileToolKind | "shell" | "leave-worktree">>;

export interface HookEvent {
  readonly name: string;
  /** Nothing is judged after a call: secondlook looks at what went. */
  readonly when: "before" | "after";
  /** Patterns for the tools that raise it. Left out, the event has no matcher. */
  readonly tools?: readonly string[];
  /** Whether a note in the reply gets to the model. If not, the note waits for an event where it does. */
  readonly reachesModel: boolean;
  /** The first release that knows it. */
  readonly since?: { readonly program: string; readonly version: string };
}

export interface ToolCall {
  readonly name: string;
  readonly input: unknown;
  /** Empty if the host does not say. */
  readonly cwd: string;
  readonly id?: string | undefined;
  /** For an MCP server's tool. With no `server`, `tool` may be the two names joined. */
  readonly mcp?: { readonly server?: string | undefined; readonly tool: string } | undefined;
}

export interface Notes {
  readonly forPerson?: string | undefined;
  readonly forModel?: string | undefined;
}

/** The replies are not interchangeable: to most hosts, another host's denial means "run it". */
export interface Dialect {
  event(payload: Payload): string;
  session(payload: Payload): string | undefined;
  /** Undefined if the payload has nothing to judge. Throws on a malformed one. */
  call(payload: Payload): ToolCall | undefined;
  /** The files that a tool's path may stand for. `filesIn` lists a folder and those below it. */
  paths?(
    path: string,
    call: ToolCall,
    disk: { has(path: string): boolean; filesIn(folder: string): string[] },
  ): string[];
  /** Where a shell line's real folder is found, if the payload's may be another. */
  readonly realFolder?: "in-transcript" | "after-last-cd";
  deny(reason: string, payload: Payload): object;
  /** A denial ends the run, so the model must be given the reason in the next one. */
  readonly stopsOnDenial?: boolean;
  /** Undefined where the host cannot be relied on to ask. The call is then denied. */
  ask(reason: string, payload: Payload): object | undefined;
  /** No objection, but never an approval, which would skip the host's own prompt. Undefined is an empty stdout. */
  pass(notes: Notes, payload: Payload): object | undefined;
  /** The name of another agent that has loaded this one's hooks, and is the one calling. */
  guest?(payload: Payload): string | undefined;
  /** A call of its shell tool, for `install` and `doctor` to try the hook with. */
  sample(command: string, cwd: string): object;
}

/** A JSON file with a list of hooks at `hooks.EVENT`. */
export interface JsonHooks {
  readonly kind: "json";
  readonly file: string;
  entry(command: string, matcher: string | undefined, seconds: number): object;
  /** What the file must have beside `hooks`. */
  readonly header?: Readonly<Record<string, unknown>>;
  readonly allowsComments?: boolean;
  /** It also takes an event as `pre_tool_use`, and with no `hooks` around it. */
  readonly hasTwoLayouts?: boolean;
}

/** Files that are all ours, and start the handler. */
export interface HookScripts {
  readonly kind: "scripts";
  /** The names that an event's script may have. The first that is free is taken. */
  files(event: string): readonly [string, ...string[]];
  /** Must hold `COMMAND = ` and the command as JSON, by which it is found again. */
  script(command: string): string;
}

/** How the agent is made to call secondlook. Files are in its folder. A `plugin` holds the whole engine. */
export type Settings = (JsonHooks | HookScripts | { readonly kind: "toml" | "plugin"; readonly file: string }) & {
  /** It refuses a command whose hook is missing, even when we mean to fail open. */
  readonly deniesOnCrash?: boolean;
  /** A project's file that is read in place of the user's. */
  readonly hiddenBy?: string;
  readonly afterword?: string;
};

/** One of our hooks, as found in the settings. */
export interface Hook {
  readonly event: string;
  readonly matcher: unknown;
  readonly command: string;
  /** Where a JSON file has it. */
  readonly path: readonly (string | number)[];
}

/** A setting that keeps a sound hook from ever being called. */
export interface OffSwitch {
  readonly files: readonly string[];
  /** Its parts are separated by dots. */
  readonly key: string;
  isOff(value: unknown, hooks: readonly Hook[]): boolean;
  /** Said in place of a failure, where the setting may be harmless or is about to change. */
  readonly warning?: { readonly text: string; readonly fix: string };
}
