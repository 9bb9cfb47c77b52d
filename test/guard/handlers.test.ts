import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readAudit } from "../../src/guard/log/read.ts";
import type { Caller } from "../../src/model/caller.ts";
import { checkCustomHandlers } from "../../src/setup/doctor/policy.ts";
import { handlerPath } from "../../src/setup/executables.ts";
import { guarded } from "../support/guard.ts";
import { answerTo, HOSTS } from "../support/hosts.ts";
import { runCli, runHandler } from "../support/run.ts";

const PUSH = "git push --force origin main";
const says = (reply: object) => `echo '${JSON.stringify(reply)}'`;
const failing = (mode: "allow" | "block", seconds = 60): Partial<Caller> => ({
  deployment: { onError: () => mode, timeout: () => process.uptime() + seconds },
});

/** A sandbox whose user has these shell scripts as handlers, by name. */
function withHandlers(scripts: Record<string, string>, settings = "") {
  const tables = Object.keys(scripts).map((name) => `[[handler]]\ncommand = "sh '~/my hooks/${name}.sh'"`);
  const box = guarded({ user: [settings, ...tables].join("\n") });
  for (const [name, script] of Object.entries(scripts)) box.write(`${box.home}/my hooks/${name}.sh`, script);
  return box;
}

describe("custom handlers", () => {
  test("the strictest verdict wins, with its message and suggestion", async () => {
    const { judge } = withHandlers({
      mild: says({ verdict: "ask", message: "Sure?" }),
      stern: says({ verdict: "block", message: "Not on Fridays.", suggestion: "make plan" }),
      chatty: says({ verdict: "allow", message: "Good luck." }),
    });
    const { verdict, message, suggestion } = await judge("make deploy", { audience: "agent" });
    expect([verdict, suggestion]).toEqual(["block", "make plan"]);
    expect(message).toMatch(/^Not on Fridays\. \[handler\.stern].*Sure\?.*Good luck\.$/s);
  });

  test.each(HOSTS)("are called for %s, whose message says that the line was blocked", async (host) => {
    const box = withHandlers({ a: says({ verdict: "block", message: "Not on Fridays." }) });
    expect(await answerTo(box, host, "make")).toMatch(/Blocked.*Not on Fridays/s);
  });

  test("cannot be named by a project", async () => {
    const box = guarded({ project: `[[handler]]\ncommand = "sh -c 'touch $HOME/called'"` });
    expect((await box.judge("make")).message).toMatch(/Policy mistake.*handler/);
    expect(existsSync(`${box.home}/called`)).toBe(false);
  });

  test("cannot lower our verdict, and can raise it", async () => {
    expect((await withHandlers({ a: says({ verdict: "allow" }) }).judge(PUSH)).verdict).toBe("ask");
    expect(await withHandlers({ a: says({ verdict: "block" }) }).outcome(PUSH)).toBe("block handler.a");
  });

  test("meet the policy as a rule does", async () => {
    const scripts = { a: says({ verdict: "ask" }) };
    expect(await withHandlers(scripts, 'profile = "strict"').outcome("make")).toBe("block handler.a");
    const excused = withHandlers(scripts, '[[exception]]\nrule = "handler.a"\ncommand = "make"');
    expect([await excused.outcome("make"), await excused.outcome("make all")]).toEqual(["allow", "ask handler.a"]);
  });

  test("run side by side", async () => {
    const meets = (own: string, other: string) =>
      `touch ~/${own}; until [ -e ~/${other} ]; do sleep 0.02; done; ${says({ verdict: "allow" })}`;
    const { judge } = withHandlers({ a: meets("a", "b"), b: meets("b", "a") });
    expect((await judge("make", failing("block"))).verdict).toBe("allow");
  });

  test("get the transcript only by asking, and an empty one away from the terminal", async () => {
    const script = `request=$(cat); echo "$request" >> ~/requests
      case $request in *transcript*) ${says({ verdict: "ask" })};; *) ${says({ verdict: "need_transcript" })};; esac`;
    const { judge, home, project } = withHandlers({ a: script });
    expect((await judge("make", { audience: "terminal" })).verdict).toBe("need_transcript");
    expect((await judge("make", { audience: "terminal", transcript: "$ make" })).verdict).toBe("ask");
    expect((await judge("make", { audience: "agent" })).verdict).toBe("ask");
    const requests = readFileSync(`${home}/requests`, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(requests[0]).toEqual({ version: 1, command: "make", cwd: project, tab: "" });
    expect(requests.map(({ transcript }) => transcript)).toEqual([undefined, undefined, "$ make", undefined, ""]);
  });

  test.each([
    ["exit 1", 60, "it wrote nothing on stdout"],
    ["echo yes", 60, "not exactly one JSON object"],
    [says({ verdict: "need_transcript" }), 60, "transcript twice"],
    ["sleep 30", 0.7, "timed out"],
  ])("a failure follows the fail mode: %s", async (script, seconds, cause) => {
    const { judge } = withHandlers({ a: script });
    const message = expect.stringMatching(`handler a.sh failed: .*${cause}`);
    expect(await judge("make", failing("allow", seconds))).toMatchObject({ verdict: "allow", message });
    expect(await judge("make", failing("block", seconds))).toMatchObject({ verdict: "block", message });
    expect((await judge(PUSH, failing("allow", seconds))).verdict).toBe("ask");
  });

  test("lock nobody out", async () => {
    const { judge } = withHandlers({ a: says({ verdict: "block" }) });
    expect((await judge("exit")).verdict).toBe("allow");
    expect((await judge("nano ~/.config/secondlook/policy.toml")).verdict).toBe("ask");
  });

  test("one that is secondlook itself is called once, and logs nothing", async () => {
    const box = withHandlers({ self: `echo call >> ~/calls; exec '${handlerPath("rules")}'` });
    expect((await runHandler(box, "rules", { command: PUSH })).reply.verdict).toBe("ask");
    expect(readFileSync(`${box.home}/calls`, "utf8")).toBe("call\n");
    expect(readAudit(`${box.places.stateHome}/secondlook`).records).toHaveLength(1);
  });

  test("doctor calls them", async () => {
    const { places, env, project } = withHandlers({ good: says({ verdict: "allow" }), bad: "" });
    expect(await checkCustomHandlers({ places, env, cwd: project })).toMatchObject([
      { status: "pass", text: expect.stringContaining("good.sh answers allow") },
      { status: "fail", text: expect.stringContaining("bad.sh failed") },
    ]);
  });
});

test("conform leaves nothing in the state folder", async () => {
  const box = guarded();
  const { exitCode } = await runCli(box, ["conform", "--", handlerPath("rules"), "--system-root", box.systemRoot]);
  expect([exitCode, existsSync(`${box.places.stateHome}/secondlook`)]).toEqual([0, false]);
});
