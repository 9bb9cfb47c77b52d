import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished, vi } from "vitest";
import { CLI } from "../support/run.ts";
import type { sandbox } from "../support/sandbox.ts";

type Sandbox = ReturnType<typeof sandbox>;

const CHECKOUT = resolve(process.env.SECURE_TERMINAL_CHECKOUT ?? "/nowhere");
if (!existsSync(`${CHECKOUT}/usr/bin/secure-terminal`))
  throw new Error("Set SECURE_TERMINAL_CHECKOUT to a checkout of secure-terminal. DEVELOPERS.md says how to get one.");

const WATCH = fileURLToPath(new URL("watch.py", import.meta.url));
const PROMPT = /[$#>] ?$/;

const eventually = <Value>(check: () => Value | Promise<Value>) =>
  vi.waitFor(check, { timeout: 60_000, interval: 100 });
const textOf = (path: string) => (existsSync(path) ? readFileSync(path, "utf8") : "");

/** Starts a program that ends with the test. */
function start(file: string, args: readonly string[], env: Record<string, string | undefined>, cwd: string) {
  const child = execa(file, args, { env, cwd, extendEnv: false, reject: false, stdin: "ignore" });
  onTestFinished(async () => {
    child.kill();
    await child;
  });
  return child;
}

/** The real secure-terminal on a display of its own. Lines really run, so only the sandbox can be written to. */
export async function openTerminal(box: Sandbox) {
  const [screenFile, decisionsFile] = [`${box.base}/screen`, `${box.base}/decisions`];
  box.write(
    `${box.home}/.bashrc`,
    `PS1='\\u@\\h:\\w$ '\nsecondlook() { '${process.execPath}' '${CLI}' --system-root '${box.systemRoot}' "$@"; }\n`,
  );
  const server = start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1100x700x24"], box.env, "/");
  const DISPLAY = `:${String(await once(server.stdout, "data")).trim()}`;
  const env = { ...box.env, DISPLAY, LANG: "C.UTF-8", SHELL: "/bin/bash", XDG_RUNTIME_DIR: box.base, TMPDIR: box.base };
  const confined = ["--ro-bind", "/", "/", "--dev", "/dev", "--bind", box.base, box.base, "--die-with-parent"];
  const program = ["/usr/bin/python3", "-B", WATCH, CHECKOUT, decisionsFile];
  const terminal = start(
    "bwrap",
    [...confined, ...program],
    { ...env, SECURE_TERMINAL_TRANSCRIPT_FILE: screenFile },
    box.project,
  );

  const xdotool = async (...args: string[]) => (await execa("xdotool", args, { env, extendEnv: false })).stdout;
  /** No window manager runs, so nothing else moves the focus. */
  const focus = (title: string) =>
    eventually(() => xdotool("search", "--onlyvisible", "--name", title, "windowfocus", "--sync"));
  const screen = () => textOf(screenFile).trimEnd();
  const decisions = () => textOf(decisionsFile).split("\n").slice(0, -1);
  const waitForPrompt = (before: string) =>
    eventually(() => {
      expect(screen()).not.toBe(before);
      expect(screen()).toMatch(PROMPT);
    });
  const stopped = terminal.then(({ stderr }) => Promise.reject(new Error(`The terminal has ended: ${stderr}`)));
  await Promise.race([waitForPrompt(""), stopped]);
  await focus("secure-terminal");

  /** Types a line, presses Enter and waits for the next prompt. A question is cancelled, unless `confirm` is set. */
  async function enter(line: string, { confirm = false } = {}) {
    const count = decisions().length;
    await xdotool("type", "--", line);
    await eventually(() => expect(screen().replace(/\s/g, "").endsWith(line.replace(/\s/g, ""))).toBe(true));
    const typed = screen();
    await xdotool("key", "Return");
    await eventually(() => expect(decisions()).toHaveLength(count + 1));
    const decision: { verdict: string; message: string; suggestion: string } = JSON.parse(decisions()[count] ?? "");
    if (decision.verdict === "ask" || decision.suggestion) {
      await focus("^Command hook");
      // The focus starts on Cancel.
      await xdotool("key", ...(confirm ? ["Tab", "space"] : ["Escape"]));
      await focus("secure-terminal");
    }
    await waitForPrompt(typed);
    return decision;
  }

  /** A key that the hook is not asked about. */
  async function press(key: string) {
    const before = screen();
    await xdotool("key", key);
    await waitForPrompt(before);
  }
  return { enter, press, screen };
}
