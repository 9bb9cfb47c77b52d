import fc from "fast-check";
import { expect, test } from "vitest";
import { redact } from "../../src/guard/secrets/redact.ts";
import { buildPrompt } from "../../src/judge/prompt.ts";
import { sandbox } from "../support/sandbox.ts";

const dataIn = ({ user }) => JSON.parse(user.split("\n")[1]);

test("no text can leave its frame, name a file to attach or end a turn", () => {
  const box = sandbox();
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
      const prompt = buildPrompt({ command: text, cwd: text, scrollback: text }, box);
      const [, data, close] = prompt.user.split("\n");
      expect(close).toBe("</untrusted_data>");
      expect(data).not.toMatch(/<[/|]|@|\[\/INST|\.png|[^ -~]/i);
      expect(dataIn(prompt).command).toBe(redact(text));
    }),
    { seed: 5 },
  );
});

test("ai-judge-prompt.txt replaces the instruction and keeps the framing", () => {
  const box = sandbox();
  const usual = buildPrompt({ command: "x", cwd: "" }, box);
  box.write(`${box.systemRoot}/etc/secure-terminal.d/ai-judge-prompt.txt`, "\uFEFFBe strict.\r\nVery.\r\n");
  const own = buildPrompt({ command: "x", cwd: "" }, box);
  expect(own.system).toBe(`Be strict.\nVery.\n\n${usual.system.split("\n\n")[1]}`);
  expect(own.user).toBe(usual.user);
});
