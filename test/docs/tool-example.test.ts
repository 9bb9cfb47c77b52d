import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { guard } from "../../src/guard/guard.ts";
import { program } from "../../src/model/program.ts";
import { deploys } from "../../src/model/subcommand.ts";
import { queries } from "../../src/programs/everyday.ts";
import { everydayKindOf } from "../../src/programs/harmless.ts";
import { invalidatesCredentials } from "../../src/programs/shared-rules.ts";
import { target } from "../../src/programs/targets/naming.ts";
import { literal } from "../../src/syntax/shell/word.ts";
import { sandbox } from "../support/sandbox.ts";

/** The description in docs/tools.md. */
function example() {
  const page = readFileSync(new URL("../../docs/tools.md", import.meta.url), "utf8");
  const code = /```ts\nexport default (.*?)```/s.exec(page)[1];
  const scope = { program, deploys, queries, invalidatesCredentials, target };
  return new Function(...Object.keys(scope), `return ${code}`)(...Object.values(scope));
}

vi.mock("#programs", () => ({ HOMES: [["example", () => ({ default: example() }), "shipit"]] }));

function decide(command: string) {
  const { project, places, env } = sandbox();
  return guard({ command, cwd: project }, { audience: "shell", host: "test", places, env, preview: true });
}

test("its rule asks, and suggests a line that passes on production too", async () => {
  const { verdict, suggestion } = await decide("shipit -e prod destroy");
  expect([verdict, suggestion]).toEqual(["ask", "shipit -e prod destroy --plan"]);
  expect((await decide(suggestion)).verdict).toBe("allow");
});

test.each([
  ["shipit -e dev keys rotate", "ask"],
  ["shipit -e prod deploy", "ask"],
  ["shipit -e prod deploy --plan", "allow"],
  ["shipit -e dev deploy", "allow"],
])("%s: %s", async (line, verdict) => expect((await decide(line)).verdict).toBe(verdict));

test("its query needs no model", () => {
  expect(everydayKindOf({ program: "shipit", args: ["status", "-e", "prod"].map(literal) })).toBe("query");
});
