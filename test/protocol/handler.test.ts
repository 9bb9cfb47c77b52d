import { expect, test } from "vitest";
import { runIn } from "../support/run.ts";
import { sandbox } from "../support/sandbox.ts";
import { bundled } from "./support.ts";

const request = (fields = {}) => JSON.stringify({ version: 1, command: "ls", cwd: "", tab: "", ...fields });

/** `definition` is the arguments of defineHandler. */
async function answer(definition: string, input = request(), dropIn = "") {
  const box = sandbox();
  box.write(`${box.home}/.config/secure-terminal.d/50_user.conf`, dropIn);
  const [node, file] = bundled(box, `import { defineHandler } from "./src/handler.ts"; defineHandler(${definition});`);
  const { stdout, stderr, exitCode } = await runIn(box, node, [file], { input });
  expect(exitCode).toBe(0);
  return { reply: JSON.parse(String(stdout)), stderr };
}

const ALLOW = `() => ({ verdict: "allow" })`;

test("passes the request on, less unknown fields", async () => {
  const { reply } = await answer(`(r) => ({ verdict: "ask", message: JSON.stringify(r) })`, request({ later: 1 }));
  expect(reply).toEqual({ verdict: "ask", message: request() });
});

test("keeps stray output off stdout", async () => {
  const noisy = `() => { console.log("a"); console.table([1]); process.stdout.write("b"); return { verdict: "allow" }; }`;
  const { reply, stderr } = await answer(noisy);
  expect(reply).toEqual({ verdict: "allow" });
  expect(stderr).toMatch(/^a\n.*b$/s);
});

test("exits though a timer is still pending", async () => {
  const { reply } = await answer(`async () => { setInterval(() => {}, 1000); return { verdict: "block" }; }`);
  expect(reply).toEqual({ verdict: "block" });
});

test("asks for the transcript once, even if it comes empty", async () => {
  const greedy = `() => ({ verdict: "need_transcript" })`;
  expect((await answer(greedy)).reply).toEqual({ verdict: "need_transcript" });
  expect((await answer(greedy, request({ transcript: "" }))).reply.message).toContain("transcript twice");
});

test.each([
  ["empty input", ALLOW, "", "empty input"],
  ["text", ALLOW, "hunter2", "not valid JSON"],
  ["a list", ALLOW, "[]", "not a JSON object"],
  ["another version", ALLOW, request({ version: 2 }), '"version" must be 1'],
  ["no command", ALLOW, '{"version":1}', '"command" must be a string'],
  ["an exception", `() => { throw new Error("boom"); }`, request(), "boom"],
  ["no reply", "() => {}", request(), "no valid verdict"],
  ["a hang", "() => new Promise(() => {})", request(), "timed out after 1.5 s"],
  ["a callback's error", `() => new Promise(() => setTimeout(() => { throw Error("late"); }))`, request(), "late"],
])("%s follows the deployment's fail mode", async (_, handler, input, cause) => {
  for (const verdict of ["allow", "block"]) {
    const { reply } = await answer(handler, input, `command_hook_on_error=${verdict}\ncommand_hook_timeout=2`);
    expect(reply).toEqual({ verdict, message: expect.stringContaining(cause) });
  }
});

test("options override the deployment, and are not evaluated for a plain answer", async () => {
  expect((await answer(`${ALLOW}, { name: "mine", onError: () => "block" }`, "")).reply).toEqual({
    verdict: "block",
    message: "Blocked, mine failed: bad request: empty input",
  });
  const unused = "() => process.exit(3)";
  expect((await answer(`${ALLOW}, { onError: ${unused}, timeout: ${unused} }`)).reply).toEqual({ verdict: "allow" });
});

test.each(["JSON.parse(command)", "{ throw new Error(`no such program: /bin/${command}`); }"])(
  "the note about a failure does not quote the line: %s",
  async (body) => {
    const { reply } = await answer(`({ command }) => ${body}`, request({ command: "correct-horse battery staple" }));
    expect(reply.message).toMatch(/^Not checked/);
    expect(reply.message).not.toMatch(/correct|battery|staple/);
  },
);

test("waits for a slow writer on a non-blocking stdin", async () => {
  const box = sandbox();
  const source = `import { defineHandler } from "./src/handler.ts"; process.stdin; defineHandler(${ALLOW});`;
  const slowly = `(printf '{"version":1,'; sleep 1; printf '"command":"ls"}') | "$0" "$1"`;
  const { stdout } = await runIn(box, "/bin/sh", ["-c", slowly, ...bundled(box, source)]);
  expect(stdout).toBe('{"verdict":"allow"}');
});
