// The terminal's hook and a shell's snippet at once. Every line here is harmless: the policy flags `touch`.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { grantPass, passName } from "../../../src/guard/passes.ts";
import { sandbox } from "../../support/sandbox.ts";
import { guardShell, promptNumber, QUESTION, SHELLS } from "../shells/guarded-shell.ts";
import { openWindow } from "./window.ts";

describe.each(["bash", "zsh", "fish"] as const)("%s", { timeout: 60_000 }, (name) => {
  async function inTab() {
    const box = sandbox();
    await guardShell(box, name);
    const tab = await openWindow(box)([name, ...SHELLS[name].argv]);
    return { ...tab, box, has: (file: string) => existsSync(`${box.project}/${file}`) };
  }
  /** Either the line has run, or the snippet asks. */
  const outcome = (count: number) => new RegExp(`${promptNumber(count).source}|${QUESTION.source}`);

  test("a line is asked about and logged once, and a pass serves for both", async () => {
    const { enter, has, box } = await inTab();
    expect((await enter("touch one", { confirm: true, until: outcome(2) })).verdict).toBe("ask");
    grantPass(box.places, passName(box.places, "mkdir two"));
    expect((await enter("mkdir two", { until: outcome(3) })).verdict).toBe("allow");
    expect(["one", "two"].filter(has)).toEqual(["one", "two"]);
    const state = `${box.home}/.local/state/secondlook`;
    const log = readdirSync(state).find((file) => file.endsWith(".jsonl"));
    expect(readFileSync(`${state}/${log}`, "utf8").trim().split("\n")).toHaveLength(2);
  });

  test("the snippet asks about a line that was cancelled, or confirmed before, and is then pasted", async () => {
    const { enter, press, has } = await inTab();
    expect((await enter("touch one")).verdict).toBe("ask");
    await press("touch one\r", QUESTION);
    await press("c", /touch one/);
    await press("\x15", /./);
    expect((await enter("touch two", { confirm: true, until: outcome(2) })).verdict).toBe("ask");
    expect(has("two")).toBe(true);
    await press("touch two\r", QUESTION);
    expect(has("one")).toBe(false);
  });

  test("the snippet asks about what only it can see, and its answer key hides no line", async () => {
    const { enter, press } = await inTab();
    await press("alias make-one='touch one'\r", promptNumber(2));
    expect((await enter("make-one", { until: QUESTION })).verdict).toBe("allow");
    await press("r", promptNumber(3));
    const { message, seen } = await enter("mkdir two", { until: /Blocked.*\]> /s });
    expect(message ?? seen).toContain("Makes a folder");
  });

  test.skipIf(name === "fish")("a loop is asked about once, when it would run", async () => {
    const { enter, has } = await inTab();
    for (const line of ["for name in one; do", "touch $name"]) {
      const { verdict, seen } = await enter(line, { until: /\n.*more> |cancel/ });
      expect([verdict, QUESTION.test(seen ?? "")]).toEqual(["allow", false]);
    }
    expect((await enter("done", { confirm: true, until: outcome(2) })).verdict).toBe("ask");
    expect(has("one")).toBe(true);
  });
});
