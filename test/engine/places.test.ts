import { expect, it } from "vitest";
import { verdictOf } from "../support/judge-line.ts";

it.each([
  ["/home/dev", "rm -rf Documents", "ask"],
  ["/home/dev", "rm -rf *", "block"],
  ["/home/dev", "rm notes.txt", "allow"],
  ["/home/dev", "echo x > .bashrc", "ask"],
  ["/", "rm -rf etc", "block"],
  ["/etc", "rm -rf nginx", "ask"],
  ["/etc/nginx", "rm -rf conf.d", "ask"],
  ["/var/www/shop", "rm -rf node_modules", "allow"],
  ["/usr/src/app", "rm -rf dist", "allow"],
  ["/tmp", "rm -rf job", "allow"],
  ["/tmp", "rm -rf *", "ask"],
  ["/tmp/a/project", "rm -rf .", "ask"],
  ["/tmp/a/project", "rm -rf ../other", "ask"],
  ["/tmp/a/project", "rm -rf /tmp/a", "ask"],
  ["", "rm -rf build", "allow"],
  ["", "rm -rf *", "ask"],
  ["", "rm -rf ../other", "ask"],
  ["", "cd out; rm -rf *", "ask"],
])("in %j, %s is %s", (cwd, line, verdict) => {
  expect(verdictOf(line, { cwd })).toBe(verdict);
});

it("knows a home folder when HOME is unset, or is under /tmp", () => {
  expect(verdictOf("rm -rf ~", { home: undefined })).toBe("block");
  expect(verdictOf("rm -rf ~/Documents", { home: "/tmp/me", cwd: "/tmp/me/project" })).toBe("ask");
});
