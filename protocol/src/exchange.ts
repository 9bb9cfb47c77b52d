import { spawn } from "node:child_process";
import { explainMismatch, type Reply, type Request, replySchema } from "./schemas.ts";
import { DEFAULT_TIMEOUT } from "./settings.ts";
import { startLine, whyNotStarted } from "./start.ts";

export interface ProcessOptions {
  /** Seconds for each call. The default is 10. */
  readonly timeout?: number;
  /** The terminal's own environment, which the handler inherits. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** The terminal's own folder, where the handler starts. Not the request's `cwd`. */
  readonly cwd?: string;
  /** The terminal ignores SIGCHLD, and the handler inherits that. False gives it the system's default. */
  readonly ignoresSigchld?: boolean;
}

/** A reply as the terminal takes it: only the verdict has to be right. */
export interface RawReply {
  readonly verdict: Reply["verdict"];
  readonly message?: unknown;
  readonly suggestion?: unknown;
}

const OUTPUT_LIMIT = 16 * 1024 * 1024;

/** No trailing newline, and only ASCII. */
export const encodeRequest = (request: object): string =>
  JSON.stringify(request).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Resolves when stdout closes, which a child of the handler can delay. */
function run(argv: readonly string[], input: string, options: ProcessOptions): Promise<string> {
  const { timeout = DEFAULT_TIMEOUT, env = process.env, cwd, ignoresSigchld = true } = options;
  return new Promise((resolve, reject) => {
    const obstacle = whyNotStarted(argv[0] ?? "", env.PATH, cwd);
    if (obstacle) throw new Error(`cannot start ${argv[0]}: ${obstacle}`);
    const child = spawn("/bin/sh", startLine(argv, ignoresSigchld), {
      env,
      cwd,
      stdio: ["pipe", "pipe", "ignore"],
      detached: true,
    });
    let output = "";
    const giveUp = (cause: string) => {
      clearTimeout(timer);
      reject(new Error(cause));
      child.stdout.destroy();
      try {
        if (child.pid) process.kill(-child.pid, "SIGKILL");
      } catch {
        // The whole process group has ended already.
      }
    };
    const late = () => (output ? "it wrote a reply but kept stdout open" : "no reply");
    const timer = setTimeout(() => giveUp(`timed out after ${timeout} s: ${late()}`), timeout * 1000);
    child.on("error", (error: NodeJS.ErrnoException) => giveUp(`cannot start ${argv[0]}: ${error.code}`));
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
      output += chunk;
      if (output.length > OUTPUT_LIMIT) giveUp("its output is over 16 MiB");
    });
    child.on("close", () => {
      clearTimeout(timer);
      resolve(output);
    });
    // A handler need not read its input.
    child.stdin.on("error", () => {}).end(input);
  });
}

function parseReply(output: string): RawReply {
  if (output.trim() === "") throw new Error("it wrote nothing on stdout");
  let reply: RawReply | null;
  try {
    reply = JSON.parse(output);
  } catch {
    throw new Error("stdout is not exactly one JSON object");
  }
  const mismatch = explainMismatch(replySchema, { verdict: reply?.verdict });
  if (mismatch || !reply) throw new Error(`bad reply: ${mismatch}`);
  return reply;
}

/** One start of a handler, whose words no shell expands. Rejects wherever the terminal would see an error. */
export const exchange = async (argv: readonly string[], input: string, options: ProcessOptions): Promise<RawReply> =>
  parseReply(await run(argv, input, options));

/** Sends one request, and gives the reply as it stands: `need_transcript` is the caller's to answer. */
export const askHandler = (
  argv: readonly string[],
  request: Request,
  options: ProcessOptions = {},
): Promise<RawReply> => exchange(argv, encodeRequest(request), options);
