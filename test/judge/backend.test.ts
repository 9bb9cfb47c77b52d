import { expect, test } from "vitest";
import { chooseBackend } from "../../src/judge/backend.ts";
import { DEFAULT_POLICY } from "../../src/policy/policy.ts";
import { judgeSetup } from "../../src/setup/terminal/judge-settings.ts";
import { sandbox } from "../support/sandbox.ts";

const policy = (judge, locked = false) => ({ ...DEFAULT_POLICY, judge, locked });
const mine = { SECURE_TERMINAL_AI: "mine 'a b'" };

test.each([
  [policy(undefined), {}, undefined, { program: "claude", preset: "claude" }],
  [policy(undefined), { SECURE_TERMINAL_AI: " " }, undefined, { program: "claude" }],
  [policy(undefined), { SECURE_TERMINAL_AI: "/opt/claude -p" }, undefined, { preset: "claude", args: ["-p"] }],
  [policy({ backend: "llm" }), mine, undefined, { program: "mine", args: ["a b"], preset: undefined }],
  [policy({ backend: "llm" }, true), mine, undefined, { program: "llm", preset: "llm" }],
  [policy({ url: "http://model.test/v1" }), {}, "/opt/claude", { kind: "openai" }],
  [policy({ cache_seconds: 0 }), {}, "/opt/mine -x", { program: "/opt/mine", args: ["-x"] }],
  [policy({ model: "haiku" }), {}, "/opt/claude", { program: "/opt/claude", args: ["--model", "haiku"] }],
  [policy({ backend: "ollama", model: "m" }), {}, "/opt/claude", { program: "ollama" }],
])("chooses back end %#", (settings, env, saved, expected) =>
  expect(chooseBackend(settings, env, saved)).toMatchObject(expected),
);

test.each([
  [policy("broken"), {}, "policy check"],
  [policy({ backend: "ollama" }), {}, "judge.model"],
  [policy({ backend: "command" }), {}, "judge.command"],
  [policy(undefined), { SECURE_TERMINAL_AI: "mine 'a" }, "SECURE_TERMINAL_AI has an unfinished quote"],
])("a mistake never falls back to another model (%#)", (settings, env, error) =>
  expect(() => chooseBackend(settings, env)).toThrow(error),
);

test("install saves the program's absolute path, but no secret", () => {
  const { write, base } = sandbox();
  const program = write(`${base}/my bin/mine`, "", 0o755);
  const env = { ...mine, PATH: `${base}/my bin` };
  const { flags } = judgeSetup(DEFAULT_POLICY, env);
  expect(chooseBackend(DEFAULT_POLICY, {}, flags[1])).toMatchObject({ program, args: ["a b"] });
  expect(judgeSetup(DEFAULT_POLICY, { ...env, SECURE_TERMINAL_AI: "mine --api-key hunter2" }).flags).toEqual([]);
  expect(judgeSetup(DEFAULT_POLICY, mine).warning).toContain("mine is not on PATH");
});
