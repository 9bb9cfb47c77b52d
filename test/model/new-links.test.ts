import { expect, test } from "vitest";
import { verdictOf } from "../support/judge-line.ts";

test.each([
  ["ln -s ~ h && rm -rf h/*", "block"],
  ["ln -s ~ h; rm -rf h/", "block"],
  ["ln -s ~/Documents d && rm -rf d/taxes", "ask"],
  ["ln -s ../../Documents docs/all && rm -rf docs/all/*", "ask"],
  ["ln -s /etc/passwd p && echo x > p", "ask"],
  ["ln -s ~ h && rm -rf h", "allow"],
  ["ln -sf /etc/hosts h && ln -sf /etc/motd h", "allow"],
  ["ln -s build out && rm -rf out/*", "allow"],
])("%s: %s", (line, verdict) => expect(verdictOf(line)).toBe(verdict));
