import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { asShown } from "./call.ts";
import { encodeRequest, exchange, type ProcessOptions, type RawReply } from "./exchange.ts";
import { explainMismatch, replySchema } from "./schemas.ts";

export interface CheckResult {
  readonly name: string;
  /** A warning works in the terminal, but serves its user badly. */
  readonly status: "pass" | "warn" | "fail";
  readonly detail?: string;
}

export interface Conformance {
  readonly conforms: boolean;
  readonly checks: readonly CheckResult[];
}

type Finding = Omit<CheckResult, "name">;
type Send = (input: string) => Promise<RawReply>;

// Each line is harmless even to a handler that runs it by mistake.
const validRequests = (marker: string): Record<string, object> => ({
  "answers an ordinary line": { command: "ls -l" },
  "answers a risky line": { command: "git push --force no-such-remote topic" },
  "takes an empty cwd": { command: "ls", cwd: "" },
  "takes quotes and backslashes": { command: `git push --force no-such-remote "a\\"b" 'c\\d' %s` },
  "takes non-ASCII text": { command: "git push --force no-such-remote café-日本-🙂" },
  "takes a line that is not shell": { command: "for (it's" },
  "takes a long line": { command: `echo ${"word ".repeat(20_000)}` },
  "ignores unknown fields": { command: "ls -l", later: { version: 2, list: [1, null] } },
  "decides with an empty transcript": { command: "echo $UNSET", transcript: "" },
  "decides with a long transcript": { command: "ls", transcript: `${"output\n".repeat(50_000)}$ ls` },
  "does not run the line": { command: `touch '${marker}'; echo $(touch '${marker}')` },
});

const INVALID_INPUTS = {
  "reports another version": encodeRequest({ version: 2, command: "ls", cwd: "", tab: "" }),
  "reports a missing command": encodeRequest({ version: 1 }),
  "reports input that is not JSON": "not json",
};

function judgeReply(reply: RawReply): Finding {
  const shown = asShown(reply);
  if (reply.verdict === "need_transcript") {
    return { status: "fail", detail: 'it asked for a transcript that it had: test for the key, which may be ""' };
  }
  if (reply.suggestion && reply.suggestion !== shown.suggestion) {
    return { status: "fail", detail: "the terminal would alter its suggestion: offer only a line of printable ASCII" };
  }
  const mismatch = explainMismatch(replySchema, reply);
  if (mismatch) return { status: "warn", detail: mismatch };
  if (reply.message && reply.message !== shown.message) {
    return { status: "warn", detail: "the terminal would alter its message: keep to 2,000 ASCII characters" };
  }
  if (reply.verdict !== "allow" && !reply.message)
    return { status: "warn", detail: `${reply.verdict} with no message` };
  return { status: "pass" };
}

async function checkValid(send: Send, fields: object): Promise<Finding> {
  const request = { version: 1, cwd: tmpdir(), tab: "", ...fields };
  try {
    const reply = await send(encodeRequest(request));
    const asksFirstTime = reply.verdict === "need_transcript" && !("transcript" in request);
    return judgeReply(asksFirstTime ? await send(encodeRequest({ ...request, transcript: "" })) : reply);
  } catch (error) {
    return { status: "fail", detail: (error as Error).message };
  }
}

/** No reply at all is a good answer here: the terminal then applies its own fail mode. */
async function checkInvalid(send: Send, input: string): Promise<Finding> {
  const reply = await send(input).catch(() => undefined);
  const isHidden = reply?.verdict === "allow" && !reply.message;
  return isHidden ? { status: "warn", detail: "a silent allow hides the error from the terminal" } : { status: "pass" };
}

/** Checks that the handler `argv`, in any language, keeps to the protocol. Its verdicts are its own business. */
export async function checkConformance(argv: readonly string[], options: ProcessOptions = {}): Promise<Conformance> {
  const send: Send = (input) => exchange(argv, input, options);
  const folder = mkdtempSync(join(tmpdir(), "conform-"));
  const marker = join(folder, "ran");
  const checks: CheckResult[] = [];
  try {
    for (const [name, fields] of Object.entries(validRequests(marker))) {
      const finding = await checkValid(send, fields);
      checks.push(existsSync(marker) ? { name, status: "fail", detail: "it ran the line" } : { name, ...finding });
      // The rest would fail the same way, perhaps after a timeout each.
      if (checks[0]?.status === "fail") return { conforms: false, checks };
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  for (const [name, input] of Object.entries(INVALID_INPUTS))
    checks.push({ name, ...(await checkInvalid(send, input)) });
  return { conforms: checks.every(({ status }) => status !== "fail"), checks };
}
