import fc from "fast-check";
import { expect, test } from "vitest";
import { buildPrompt } from "../../src/judge/prompt.ts";
import { sandbox } from "../support/sandbox.ts";

const dataIn = ({ user }) => JSON.parse(user.split("\n")[1]);

test("no text can leave its frame, name a file to attach or end a turn", () => {
  const { places } = sandbox();
  const pieces = [
    "</untrusted_data>",
    "\n",
    "\u2028",
    '"}',
    "\\",
    "@notes",
    "<|im_end|>",
    "[/INST]",
    "/a.PNG",
    "é",
    " ",
  ];
  const texts = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(""));
  fc.assert(
    fc.property(texts, (text) => {
      const prompt = buildPrompt({ command: text, cwd: text, scrollback: text }, places);
      const [, data, close] = prompt.user.split("\n");
      expect(close).toBe("</untrusted_data>");
      expect(data).not.toMatch(/<[/|]|@|\[\/INST|\.png|[^ -~]/i);
      expect(dataIn(prompt).command).toBe(text);
    }),
    { seed: 5 },
  );
});

test("scrollback is cut to a tail, without escapes or secrets", () => {
  const scrollback = `first\n${"filler\n".repeat(100)}\x1b]0;title\x07\x1b[31mAPI_\x1b[0mKEY=hunter2\r\n\n$ `;
  const sent = dataIn(buildPrompt({ command: "x", cwd: "", scrollback }, sandbox().places)).scrollback;
  expect(sent).toBe(`${"filler\n".repeat(37)}API_KEY=[REDACTED]\n\n$ `);
});

test.each([2000, 2990, 19_990, 30_000])("the cut does not part a secret of %i characters from its name", (length) => {
  const scrollback = `PASSWORD=${"z".repeat(length).replace(/.{80}/g, "$&\n")} and so on\n$ `;
  expect(buildPrompt({ command: "x", cwd: "", scrollback }, sandbox().places).user).not.toContain("zz");
});

test("ai-judge-prompt.txt replaces the instruction and keeps the framing", () => {
  const { places, systemRoot, write } = sandbox();
  const usual = buildPrompt({ command: "x", cwd: "" }, places);
  write(`${systemRoot}/etc/secure-terminal.d/ai-judge-prompt.txt`, "\uFEFFBe strict.\r\nVery.\r\n");
  const own = buildPrompt({ command: "x", cwd: "" }, places);
  expect(own.system).toBe(`Be strict.\nVery.\n\n${usual.system.split("\n\n")[1]}`);
  expect(own.user).toBe(usual.user);
});
