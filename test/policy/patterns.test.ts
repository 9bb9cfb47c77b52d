import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadPolicy } from "../../src/policy/load.ts";
import { parsePythonRegex } from "../../src/policy/patterns/python-syntax.ts";
import { search } from "../../src/policy/patterns/search.ts";
import { sandbox } from "../support/sandbox.ts";

const found = (pattern: string, text: string) => search(parsePythonRegex(pattern), text, { steps: 1e6 });

describe("Python's regexes", () => {
  test.each([
    [String.raw`\brm\s+-rf\b`, "sudo rm  -rf x", "farm -rf"],
    ["--force(?!-with-lease)", "git push --force", "git push --force-with-lease"],
    ["(?<!no-)verify", "git verify", "git --no-verify"],
    ["(?i)drop table", "DROP Table t", "drop view"],
    ["(?i:drop) table", "DROP table", "DROP TABLE"],
    [String.raw`(?P<f>\w+)\(\)\{ (?P=f)`, "go(){ go", "go(){ stop"],
    [String.raw`\Areboot\Z`, "reboot", "reboot\n"],
    ["^reboot$", "reboot\n", "echo\nreboot"],
    ["(?m)^reboot$", "echo\nreboot", "echo reboot"],
    ["(?s)a.b", "a\nb", "ab"],
    ["(?x) a \\  b # comment", "a b", "ab"],
    ["^a{,2}$", "aa", "aaa"],
    ["[]x]y", "]y", "zy"],
    ["a#(?P<n>b)(?#note)c", "a#bc", "abc"],
    [String.raw`^cat \w+$`, "cat café", "cat a-b"],
  ])("%s", (pattern, matching, other) => {
    expect([found(pattern, matching), found(pattern, other)]).toEqual([true, false]);
  });

  test("agree with the built-in engine where the two languages agree", () => {
    const { pattern } = fc.letrec<{ pattern: string; piece: string }>((tie) => ({
      piece: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom("a", "b", ".", "[^a]", "a*", "b+?", "\\s", "\\b", "^", "$", "(?<=a)", "(?<!ab)"),
        fc.tuple(tie("pattern"), fc.constantFrom("", "*", "+", "?", "{2}", "{1,3}")).map(([p, q]) => `(${p})${q}`),
        fc.tuple(fc.constantFrom("?=", "?!"), tie("pattern")).map(([kind, p]) => `(${kind}${p})`),
        fc.tuple(tie("pattern"), tie("pattern")).map(([a, b]) => `(${a}|${b})`),
      ),
      pattern: fc.array(tie("piece"), { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join("")),
    }));
    const text = fc.string({ unit: fc.constantFrom("a", "b", " "), maxLength: 6 });
    const property = fc.property(pattern, text, (p, t) => found(p, t) === new RegExp(p).test(t));
    fc.assert(property, { seed: 4, numRuns: 3000 });
  });
});

describe("example-hook-rules.conf", () => {
  const NAME = "secure-terminal.d/example-hook-rules.conf";

  async function load(content: string) {
    const box = sandbox();
    box.write(`${box.systemRoot}/etc/${NAME}`, content);
    return loadPolicy(box.places, box.project);
  }

  test("the first match wins, with its message and suggestion", async () => {
    const policy = await load(
      "\ufeff# ours\r\n\r\nallow | ^deploy test\r\nBlock | ^deploy (a|b|test) | Not today | deploy test\r\n",
    );
    expect(policy.problems).toEqual([]);
    expect(policy.matchPatterns?.("deploy test")).toMatchObject([{ verdict: "allow" }]);
    expect(policy.matchPatterns?.("deploy b")).toMatchObject([
      { verdict: "block", reason: "Not today", suggestion: "deploy test" },
    ]);
    expect(policy.matchPatterns?.("ls")).toEqual([]);
  });

  test("a bad line is named, and the others still work", async () => {
    const policy = await load("ask|x\nask | (open\nask | ^y\n");
    expect(policy.problems.map(({ line }) => line)).toEqual([1, 2]);
    expect(policy.matchPatterns?.("y")).toMatchObject([{ verdict: "ask" }]);
  });

  test.each(["(a+)+$", "a.*a.*a.*a.*b", "(a|aa)*b"])("%s does not backtrack", async (pattern) => {
    expect((await load(`block | ${pattern}`)).matchPatterns?.(`${"a".repeat(5000)}!`)).toEqual([]);
  });

  test.each([String.raw`(a*)(a*)\1\2b`, "(?=.*(?=.*x))", "(){999999999}x"])("%s runs out and asks", async (pattern) => {
    const findings = (await load(`block | ${pattern}`)).matchPatterns?.("a".repeat(5000));
    expect(findings).toMatchObject([{ rule: "pattern.limit", verdict: "ask" }]);
  });

  test("the vendor's sample is never loaded, and a user's file only when hooks.conf says so", async () => {
    const box = sandbox();
    box.write(`${box.systemRoot}/usr/lib/${NAME}`, "block | x");
    box.write(`${box.home}/.config/${NAME}`, "ask | x");
    expect((await loadPolicy(box.places, "")).matchPatterns).toBeUndefined();
    box.write(`${box.systemRoot}/etc/secure-terminal.d/hooks.conf`, "hook_config_allow_user=true");
    expect((await loadPolicy(box.places, "")).matchPatterns?.("x")).toMatchObject([{ verdict: "ask" }]);
  });
});
