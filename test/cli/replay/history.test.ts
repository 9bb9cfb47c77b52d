import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { readHistory } from "../../../src/cli/replay/history.ts";

async function readInChunks(bytes: Buffer, name: string, size: number) {
  const starts = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) => index * size);
  const chunks = Readable.from(starts.map((start) => bytes.subarray(start, start + size)));
  const commands: string[] = [];
  for await (const batch of readHistory(chunks, name)) commands.push(...batch);
  return commands;
}

/** Where the chunks end must not matter. */
async function read(content: string | Buffer, name = "history") {
  const whole = await readInChunks(Buffer.from(content), name, 65_536);
  expect(await readInChunks(Buffer.from(content), name, 1)).toEqual(whole);
  return whole;
}

test("bash: one command a line, or one for each time stamp", async () => {
  expect(await read("\ufeffls\r\n\r\ncd x\r\n")).toEqual(["ls", "cd x"]);
  expect(await read("pwd\n#1700000000\ncat <<E\nx\nE\n#1700000001\nls\n")).toEqual(["pwd", "cat <<E\nx\nE", "ls"]);
});

test("zsh: time stamps, continued lines and marked bytes", async () => {
  expect(await read(": 1700000000:0;for a in b\\\ndo c; done\n: 1700000001:12;ls\n")).toEqual([
    "for a in b\ndo c; done",
    "ls",
  ]);
  expect(await read(Buffer.from([0x6c, 0x73, 0x20, 0xc4, 0x83, 0xa3, 0x0a]), "/x/.zsh_history")).toEqual(["ls ă"]);
});

test("fish: escapes are undone and paths are left out", async () => {
  const history = "- cmd: echo a\\nprintf '\\\\n'\n  when: 1700000000\n  paths:\n    - x\n- cmd: ls\n  when: 1\n";
  expect(await read(history)).toEqual(["echo a\nprintf '\\n'", "ls"]);
});
