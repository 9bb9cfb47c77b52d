import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { type HandlerName, handlerPath } from "../../../src/setup/executables.ts";
import type { sandbox } from "../../support/sandbox.ts";

/** A version manager's shim would not find its Python from the sandbox's home. */
export const PYTHON = execFileSync("python3", ["-c", "import sys; print(sys.executable, end='')"], {
  encoding: "utf8",
});
export const BASH = ["bash", "--norc", "--noprofile", "-i"];

const SCRIPT = fileURLToPath(new URL("window.py", import.meta.url));
const NEXT_PROMPT = /\n.*[$#%>.:] $/;

interface Result {
  readonly verdict?: string;
  readonly message?: string;
  readonly suggestion?: string;
  /** Two, if the hook asked for the transcript. */
  readonly calls?: number;
  /** What the tab printed. */
  readonly seen?: string;
}

/** A window of a terminal that calls the built handler as secure-terminal does. It closes when the test ends. */
export function openWindow(
  box: ReturnType<typeof sandbox>,
  { width = 200, transcripts = "on", handler = "rules" as HandlerName, flags = [] as string[] } = {},
) {
  const hook = [handlerPath(handler), "--system-root", box.systemRoot, ...flags];
  const env = { ...box.env, TERM: "xterm", LANG: "C.UTF-8", PS1: "dev@laptop:\\w$ ", PYTHON_BASIC_REPL: "1" };
  const child = spawn(PYTHON, [SCRIPT, JSON.stringify(hook), String(width), transcripts], { env });
  onTestFinished(async () => void (await once(child.stdin.end() && child, "close")));
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();

  async function order(what: object, until: RegExp): Promise<Result> {
    child.stdin.write(`${JSON.stringify({ ...what, until: until.source })}\n`);
    const result = JSON.parse((await answers.next()).value);
    if (result.error) throw new Error(result.error);
    return result;
  }

  let count = 0;
  return async function openTab(argv = BASH, cwd = box.project) {
    const tab = count++;
    await order({ open: argv, cwd }, /[$#%>] /);
    return {
      /** Types a line and presses Enter. A question is cancelled, unless `confirm` is set. */
      enter: (line: string, { confirm = false, until = NEXT_PROMPT } = {}) => order({ tab, line, confirm }, until),
      /** Keys that the hook is not shown, such as a paste. */
      press: (keys: string, until = NEXT_PROMPT) => order({ tab, keys }, until),
    };
  };
}
