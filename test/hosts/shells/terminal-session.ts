import { spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { onTestFinished, vi } from "vitest";

const ON_A_TERMINAL =
  "import pty, sys; pty.spawn(['sh', '-c', 'stty rows 40 cols 200; exec \"$@\"', 'sh', *sys.argv[1:]])";
/** fish 4 waits for the answer to this question about the terminal. */
const [ATTRIBUTES_QUERY, ATTRIBUTES] = ["\x1b[0c", "\x1b[?62c"];

/** Runs a program on a pseudo-terminal until the test ends. */
export function terminalSession(python: string, argv: string[], cwd: string, env: object) {
  const child = spawn(python, ["-c", ON_A_TERMINAL, ...argv], {
    cwd,
    env: { TERM: "xterm", LANG: "C.UTF-8", ...env },
    // The program inherits the last pipe, so "close" waits until it has saved its history and gone.
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  const ended = new Promise((resolve) => child.on("close", resolve));
  const hangUp = async () => void (child.kill() && (await ended));
  onTestFinished(hangUp);
  let raw = "";
  child.stdout.setEncoding("utf8").on("data", (chunk) => {
    raw += chunk;
    if (chunk.includes(ATTRIBUTES_QUERY)) child.stdin.write(ATTRIBUTES);
  });

  /** Presses keys, and waits until what is printed from then on matches. Resolves to that text. */
  async function type(keys: string, expected: RegExp) {
    if (keys) raw = "";
    child.stdin.write(keys);
    return vi.waitFor(
      () => {
        const text = stripVTControlCharacters(raw);
        if (!expected.test(text)) throw new Error(`Expected ${expected} in ${JSON.stringify(text)}`);
        return text;
      },
      { timeout: 15_000, interval: 10 },
    );
  }
  return { type, hangUp, raw: () => raw };
}
