import { expect, test } from "vitest";
import { guessFormat, readHistory } from "../../src/cli/replay/history.ts";

function read(content: string | Buffer, name = "history") {
  const bytes = Buffer.from(content);
  return readHistory(bytes, guessFormat(bytes, name));
}

test("bash: one command a line, or one for each time stamp", () => {
  expect(read("\ufeffls\r\n\r\ncd x\r\n")).toEqual(["ls", "cd x"]);
  expect(read("pwd\n#1700000000\ncat <<E\nx\nE\n#1700000001\nls\n")).toEqual(["pwd", "cat <<E\nx\nE", "ls"]);
});

test("zsh: time stamps, continued lines and marked bytes", () => {
  expect(read(": 1700000000:0;for a in b\\\ndo c; done\n: 1700000001:12;ls\n")).toEqual([
    "for a in b\ndo c; done",
    "ls",
  ]);
  expect(read(Buffer.from([0x6c, 0x73, 0x20, 0xc4, 0x83, 0xa3, 0x0a]), "/x/.zsh_history")).toEqual(["ls ă"]);
});

test("fish: escapes are undone and paths are left out", () => {
  const history = "- cmd: echo a\\nprintf '\\\\n'\n  when: 1700000000\n  paths:\n    - x\n- cmd: ls\n  when: 1\n";
  expect(read(history)).toEqual(["echo a\nprintf '\\n'", "ls"]);
});
