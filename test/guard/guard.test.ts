import { existsSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { FILE_RULES } from "../../src/engine/rules/own-files.ts";
import { readAudit } from "../../src/guard/log/read.ts";
import { grantPass, passName } from "../../src/guard/passes.ts";
import { DEFAULT_POLICY } from "../../src/policy/policy.ts";
import { guarded } from "../support/guard.ts";

const RESET = "git reset --hard";
const stateOf = ({ home }: { home: string }) => `${home}/.local/state/secondlook`;
const recordsOf = (box: { home: string }) => readAudit(stateOf(box)).records;

describe("the audit log", () => {
  test("holds flagged lines only, and no preview", async () => {
    const box = guarded();
    await box.judge("ls");
    await box.judge(RESET, { preview: true });
    expect(existsSync(stateOf(box))).toBe(false);
    await box.judge(RESET);
    expect(recordsOf(box)).toMatchObject([
      { command: RESET, verdict: "ask", rules: ["git.reset-hard"], host: "test", cwd: box.project },
    ]);
  });

  test("can be turned off", async () => {
    const box = guarded({ user: "audit = false" });
    expect((await box.judge(RESET)).verdict).toBe("ask");
    expect(recordsOf(box)).toEqual([]);
  });
});

test("observe mode allows, says what it would have done, and logs it", async () => {
  const box = guarded({ user: 'observe = true\nprofile = "strict"' });
  const decision = await box.judge("git push --force origin a");
  expect(decision).toMatchObject({ verdict: "allow", message: expect.stringMatching(/^Would block: /) });
  expect(decision.suggestion).toBeUndefined();
  expect(recordsOf(box)).toMatchObject([{ verdict: "block", waived: "observe" }]);
});

describe("a pass", () => {
  async function granted(texts = {}) {
    const box = guarded(texts, { profile: "strict" });
    grantPass(box.places, passName(box.places, RESET));
    return box;
  }

  test("is good for its exact line, once", async () => {
    const box = await granted();
    expect((await box.judge(`${RESET} HEAD~9`)).verdict).toBe("block");
    expect((await box.judge(RESET, { preview: true })).verdict).toBe("allow");
    const verdicts = await Promise.all([1, 2, 3].map(async () => (await box.judge(RESET)).verdict));
    expect(verdicts.sort()).toEqual(["allow", "block", "block"]);
    expect(recordsOf(box).filter(({ waived }) => waived === "pass")).toHaveLength(1);
  });

  test("keeps the word of the copy, so that the loss is not told again as a surprise", async () => {
    const box = guarded();
    const line = "rm -r ~/backup";
    box.write(`${box.home}/backup/plan.md`, "Unsaved\n");
    grantPass(box.places, passName(box.places, line));
    expect(await box.judge(line)).toMatchObject({
      message: expect.stringMatching(/^Let through by your pass/),
      noteOnCopy: expect.stringContaining("Kept a copy of 1 file"),
    });
  });

  test("expires", async () => {
    const box = await granted();
    const [name] = readdirSync(`${stateOf(box)}/passes`);
    const past = new Date(Date.now() - 301_000);
    utimesSync(`${stateOf(box)}/passes/${name}`, past, past);
    expect((await box.judge(RESET)).verdict).toBe("block");
    expect(existsSync(`${stateOf(box)}/passes`)).toBe(false);
  });

  test("is void for an agent, and under a lock", async () => {
    expect((await (await granted()).judge(RESET, { audience: "agent" })).verdict).toBe("block");
    expect((await (await granted({ system: "locked = true" })).judge(RESET)).verdict).toBe("block");
  });
});

describe.each(FILE_RULES)("$id", ({ id, matches, ignores = [] }) => {
  test.each(matches)("asks a person and blocks an agent: %s", async (line) => {
    const { outcome } = guarded();
    expect([await outcome(line), await outcome(line, { audience: "agent" })]).toEqual([`ask ${id}`, `block ${id}`]);
  });
  test.each(ignores)("allows %s", async (line) => expect(await guarded().outcome(line)).toBe("allow"));
});

test("an agent cannot grant a pass", async () => {
  expect(await guarded().outcome("secondlook allow --once ls", { audience: "agent" })).toBe("block self.pass");
});

describe.each([
  "kill_switch = true",
  "allow_only = []",
  'profile = "read-only"',
  'observe = true\nprofile = "read-only"',
  'sandbox = "/srv"',
])("passwords under %s", (user) => {
  test.each(["hunter2", "hunter2's (pw", "$hunter2", "make hunter2 day", "hunter2>x"])("%s", async (password) => {
    const box = guarded({ user }, { audience: "terminal" });
    expect(await box.judge(password)).toMatchObject({ verdict: "need_transcript" });
    const answered = await box.judge(password, { transcript: "$ sudo ls\n[sudo] password for dev: " });
    expect([answered.verdict, answered.message]).toEqual(["allow", undefined]);
    expect(recordsOf(box)).toEqual([]);

    const { message } = await box.judge(password, { transcript: "$ ./unlock\nSpeak, friend > " });
    expect(message).toMatch(/\[mode\./);
    expect(message + readFileSync(`${stateOf(box)}/audit.jsonl`, "utf8")).not.toContain("hunter2");
  });
});

test("with transcripts off, an unknown line is refused without being shown or logged", async () => {
  const box = guarded({}, { audience: "terminal", profile: "strict" });
  const { verdict, message } = await box.judge("hunter2's", { transcript: "" });
  expect([verdict, message]).toEqual(["block", expect.stringContaining("command_hook_transcript")]);
  expect(message).not.toContain("hunter2");
  expect(recordsOf(box)).toMatchObject([{ command: null }]);
});

describe("a password that a rule happens to flag", () => {
  test.each(["hunter2|sh", "hunter2>~/.bashrc", "$hunter2|sh", "ls&hunter2|sh"])(
    "keeps its verdict and is not logged: %s",
    async (line) => {
      const box = guarded({}, { audience: "terminal" });
      expect((await box.judge(line)).verdict).toBe("ask");
      const { verdict, message } = await box.judge(line, { profile: "read-only" });
      expect([verdict, message]).toEqual(["block", expect.not.stringContaining("hunter2")]);
      expect(recordsOf(box)).toMatchObject([{ command: null }, { command: null }]);
      expect(JSON.stringify(recordsOf(box))).not.toContain("hunter2");
    },
  );

  test("is known by the transcript, however it is spelled", async () => {
    const box = guarded({}, { audience: "terminal" });
    const line = "cat hunter2 | sh";
    for (const transcript of [`API key: ${line}`, "Speak, friend > ", `$ ${line}`]) {
      expect((await box.judge(line, { transcript })).verdict).toBe("ask");
    }
    expect(recordsOf(box).map(({ command }) => command)).toEqual([null, null, "cat [REDACTED] | sh"]);
  });

  test.each(["reboot", "ls|sh", "FLUSHALL", ":(){ :|:& };:", "deploy"])("is not %s", async (command) => {
    const box = guarded({ user: 'deny = ["deploy"]' }, { audience: "terminal" });
    await box.judge(command);
    expect(recordsOf(box)).toMatchObject([{ command }]);
  });
});

test.each([
  ["cd ..", '".." is outside'],
  ["terraform fmt /srv", '"/srv" is outside'],
])("a mode says what is wrong with %s, which is not on PATH", async (line, reason) => {
  const { judge, home } = guarded({ user: 'sandbox = "~/project"' }, { audience: "terminal" });
  expect((await judge(line, { cwd: `${home}/project`, transcript: "" })).message).toContain(reason);
});

test("a checkout's `npx secondlook` is a way to repair too", async () => {
  const { outcome } = guarded({ user: "kill_switch = true" });
  expect(await outcome("npx secondlook doctor")).toBe("ask mode.kill-switch");
  expect(await outcome("npx -p other secondlook doctor")).toBe("block mode.kill-switch");
});

describe("when the terminal itself calls", () => {
  const PASSPHRASE = "shred my old letters";
  const atTerminal = () => guarded({}, { audience: "terminal", hasScrollback: true });

  test("a flagged line waits for the transcript, and a password passes without a trace", async () => {
    const box = atTerminal();
    for (const [transcript, verdict] of [
      [undefined, "need_transcript"],
      ["$ ssh-add\nEnter passphrase: ", "allow"],
    ]) {
      const decision = await box.judge(PASSPHRASE, { transcript });
      expect([decision.verdict, decision.message]).toEqual([verdict, undefined]);
    }
    expect(existsSync(stateOf(box))).toBe(false);
  });

  test("a request that is piped in does not wait, and neither does an everyday line", async () => {
    expect(await atTerminal().outcome(PASSPHRASE, { hasScrollback: false })).toMatch(/^ask /);
    expect(await atTerminal().outcome("ls")).toBe("allow");
  });

  test.each([
    ["transcripts are off", ""],
    ["the shell does not echo", "$ stty -echo\ndev@box:~$ "],
    ["the echo is late", "$ git res"],
    ["a password has just been entered", "[sudo] password for dev: \n"],
    ["the prompt for it has passed", "Enter your password here: \nhost: "],
    ["the line is echoed behind such a prompt", `Password: ${RESET}`],
  ])("the verdict stands if %s", async (_, transcript) => {
    expect(await atTerminal().outcome(RESET, { transcript })).toBe("ask git.reset-hard");
  });
});

test("a caller may supply the policy", async () => {
  const options = { policy: { ...DEFAULT_POLICY, deny: ["ls"] } };
  expect(await guarded({ user: "observe = true" }).outcome("ls", { options })).toBe("block mode.deny");
});

describe("a second opinion", () => {
  const objecting = () => ({
    secondOpinion: vi.fn(async () => ({ findings: [{ rule: "judge.model", verdict: "ask" as const, reason: "Hm." }] })),
  });

  test.each([
    ["", "ask"],
    ['profile = "strict"', "block"],
    ["observe = true", "allow"],
  ])("meets the policy %j and is logged", async (user, verdict) => {
    const box = guarded({ user });
    expect((await box.judge("make", { options: objecting() })).verdict).toBe(verdict);
    expect(recordsOf(box)).toMatchObject([{ rules: ["judge.model"] }]);
  });

  test.each([RESET, "secondlook doctor"])("is not asked about %s", async (line) => {
    const options = objecting();
    await guarded().judge(line, { options });
    expect(options.secondOpinion).not.toHaveBeenCalled();
  });
});
