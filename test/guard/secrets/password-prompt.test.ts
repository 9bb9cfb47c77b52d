import { expect, test } from "vitest";
import { answersPasswordPrompt, isEchoed, isHiddenInput } from "../../../src/guard/secrets/password-prompt.ts";

test.each([
  "$ sudo true\n[sudo] password for dev: ",
  "dev@example.com's password: ",
  "Enter passphrase for key '/home/dev/.ssh/a-very\n-long-name': ",
  "\x1b[1mPassword:\x1b[0m ",
  "Enter PIN for 'card': ",
  "Verification code: ",
  "Mot de passe : ",
  "Password: *******",
  "Paste your API key: hunter2",
  "Access token: hun\nter2",
])("%j asks for a secret", (transcript) => {
  expect(answersPasswordPrompt("hunter2", transcript)).toBe(true);
  expect(isHiddenInput("hunter2", transcript)).toBe(true);
});

test.each([
  ["make", "Password: \n$ make"],
  ["make", "dev@box:~/password-store$ make"],
  ["echo password:", "$ echo password:"],
  ["token = 1", "the token has expired\nIn [3]: token = 1"],
  ["make all", "$ ma\nke\nall"],
  ["cat café", "$ cat caf<U+00E9 LATIN SMALL\n LETTER E WITH ACUTE>"],
])("%j is ordinary input after %j", (line, transcript) => {
  expect(isEchoed(line, transcript)).toBe(true);
  expect(isHiddenInput(line, transcript)).toBe(false);
});

test("a line that is not echoed is hidden, whatever the prompt says", () => {
  expect(answersPasswordPrompt("open sesame", "Say the word> ")).toBe(false);
  expect(isHiddenInput("open sesame", "Say the word> ")).toBe(true);
  expect(isHiddenInput("пароль", "> ")).toBe(true);
});

test("an empty transcript shows nothing", () => expect(isHiddenInput("make", "")).toBe(false));
