import { attempt } from "../../base/attempt.ts";
import { type Meaning, meaningOf, splitName, wordsOf } from "./names.ts";

export interface McpCall {
  /** Left out, `tool` may be a joined name: `mcp__SERVER__TOOL`, `mcp_SERVER_TOOL`, `SERVER_TOOL` or `SERVER-TOOL`. */
  readonly server?: string | undefined;
  readonly tool: string;
  /** The arguments, as an object or as JSON text. */
  readonly input: unknown;
}

/** A call's arguments, by their names in snake case. */
type Input = ReadonlyMap<string, unknown>;

/** A call, with its names cut into words. */
export interface Request extends Meaning {
  readonly server: string;
  readonly tool: string;
  readonly serverWords: readonly string[];
  readonly words: readonly string[];
  readonly input: Input;
  /** The agent's folder. */
  readonly cwd: string;
  readonly home: string | undefined;
}

const entriesOf = (value: unknown) => (typeof value === "object" && value !== null ? Object.entries(value) : []);

/** Some hosts send the arguments as JSON text, and some servers want them inside one object. */
function readInput(input: unknown): Input {
  const outer = entriesOf(typeof input === "string" ? attempt(() => JSON.parse(input)) : input);
  const inner = outer.flatMap(([name, value]) =>
    ["params", "input", "request"].includes(name) ? entriesOf(value) : [],
  );
  return new Map([...inner, ...outer].map(([name, value]) => [wordsOf(name).join("_"), value]));
}

/** The texts under these names, and those in lists there. */
export const textsIn = (input: Input, names: readonly string[]): string[] =>
  names
    .flatMap((name) => input.get(name))
    .filter((value): value is string => typeof value === "string" && value !== "");

export function readRequest(call: McpCall, cwd: string, home: string | undefined): Request {
  const { server, tool } = call.server ? { server: call.server, tool: call.tool } : splitName(call.tool);
  const [words, input] = [wordsOf(tool), readInput(call.input)];
  const actions = textsIn(input, ["action", "operation"])
    .filter((text) => /^[\w-]+$/.test(text))
    .flatMap(wordsOf);
  return { ...meaningOf([...words, ...actions]), server, tool, serverWords: wordsOf(server), words, input, cwd, home };
}
