// Runs one line between the two calls that a host makes to the compiled handler.
import { randomUUID } from "node:crypto";
import { textAt } from "../../src/base/parsed.ts";
import { PROJECT, type Sandbox } from "./sandbox.ts";

export interface Heard {
  readonly question: string | undefined;
  readonly noteBefore: string;
  readonly noteAfter: string;
  /** The line's own exit code. */
  readonly status: number;
}

export interface Guarded {
  readonly handler: string;
  readonly looksAgain: boolean;
}

/** The line runs whatever the verdict, as if the person had said yes. Its fields are printed with NUL between them. */
async function around(box: Sandbox, before: string, after: string, args: readonly string[]): Promise<string[]> {
  const script = `${before}; code=$?; printf '\\0%s\\0' $code
    bash -c -- "$2" >/dev/null 2>&1; printf '%s\\0' $?
    ${after}; exit 0`;
  const { stdout, failed, message } = await box.run("bash", "-c", script, "bash", ...args);
  if (failed) throw new Error(message);
  return stdout.split("\0").map((field) => field.trim());
}

/** With no terminal to ask on, the handler prints its question and cancels. */
async function inShell(box: Sandbox, line: string, { handler, looksAgain }: Guarded): Promise<Heard> {
  const before = `printf '%s\\0' "$2" '' '' 'shell pid' $$ 'shell looks-again' yes | "$1" --host bash 2>&1 >/dev/null`;
  const after = looksAgain ? '((code < 20)) || "$1" --host bash --look-again $$ 2>&1' : ":";
  const [shown = "", code = "", status, noteAfter = ""] = await around(box, before, after, [handler, line]);
  if (!["0", "10", "11", "20", "30"].includes(code)) throw new Error(`the handler failed (${code}): ${shown}`);
  const isAsked = code === "11";
  return { question: isAsked ? shown : undefined, noteBefore: isAsked ? "" : shown, noteAfter, status: Number(status) };
}

async function asAgent(box: Sandbox, line: string, { handler, looksAgain }: Guarded): Promise<Heard> {
  const call = {
    session_id: "losses",
    tool_use_id: randomUUID(),
    cwd: PROJECT,
    tool_name: "Bash",
    tool_input: { command: line },
  };
  const events = ["PreToolUse", "PostToolUse"].map((name) => JSON.stringify({ ...call, hook_event_name: name }));
  const send = (event: string) => `"$1" --host claude-code <<<"${event}"`;
  const [first, code, status, second] = await around(box, send("$3"), looksAgain ? send("$4") : ":", [
    handler,
    line,
    ...events,
  ]);
  if (code !== "0") throw new Error(`the handler failed (${code})`);
  const [before, after] = [first, second].map((reply) => JSON.parse(reply || "{}"));
  const noteIn = (reply: unknown) =>
    textAt(reply, "hookSpecificOutput", "additionalContext") ?? textAt(reply, "systemMessage") ?? "";
  const question = textAt(before, "hookSpecificOutput", "permissionDecisionReason");
  return { question, noteBefore: noteIn(before), noteAfter: noteIn(after), status: Number(status) };
}

export const HOSTS = { shell: inShell, agent: asAgent };
