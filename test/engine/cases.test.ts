import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { judgeLine } from "../support/judge-line.ts";

const folder = new URL("../cases/", import.meta.url);

describe.each(readdirSync(folder).filter((name) => name.endsWith(".jsonl") && name !== "losses.jsonl"))(
  "%s",
  (name) => {
    const lines = readFileSync(new URL(name, folder), "utf8").trim().split("\n");
    const cases = lines.map((line) => JSON.parse(line)).filter(({ profile }) => !profile);

    it.each(cases)("$want: $command", ({ command, want, cwd }) => {
      const { verdict, message } = judgeLine(command, cwd === undefined ? {} : { cwd });
      expect(want === "flag" ? ["ask", "block"] : [want], message).toContain(verdict);
    });
  },
);
