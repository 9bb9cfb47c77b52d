import { describe, expect, test } from "vitest";
import { LINE, serverThat, standIn } from "../stand-ins.ts";

const VERDICT = JSON.stringify({ message: "Deploys to production.", verdict: "ask", suggestion: "" });
const completion = { choices: [{ finish_reason: "stop", message: { content: VERDICT } }] };

function judgeAt(url: string, settings = "", env = {}) {
  // Should the policy be ignored, the default model is this stand-in.
  const judge = standIn("exit 1", { SECURE_TERMINAL_AI: "", ...env }, "claude");
  judge.box.write(`${judge.box.home}/.config/secondlook/policy.toml`, `[judge]\nurl = "${url}/v1/"\n${settings}\n`);
  return judge;
}

test("an OpenAI-compatible server is asked for structured output, with the key from the environment", async () => {
  const { url, requests } = await serverThat(() => [200, completion]);
  expect((await judgeAt(url, 'model = "m"\nkey_env = "MY_KEY"', { MY_KEY: "dummy" }).ask()).verdict).toBe("ask");
  expect(requests).toMatchObject([
    {
      url: "/v1/chat/completions",
      headers: { authorization: "Bearer dummy" },
      body: {
        model: "m",
        chat_template_kwargs: { enable_thinking: false },
        messages: [{ role: "system" }, { role: "user", content: expect.stringContaining(LINE) }],
        response_format: { type: "json_schema", json_schema: { strict: true } },
      },
    },
  ]);
});

test("Anthropic's API is asked with the key from a file", async () => {
  const message = { stop_reason: "end_turn", content: [{ type: "text", text: VERDICT }] };
  const { url, requests } = await serverThat(() => [200, message]);
  const { ask, box } = judgeAt(
    url,
    'backend = "anthropic"\nkey_file = "~/key"\nheaders = { Anthropic-Version = "2023-06-01" }',
  );
  expect((await ask()).message).toContain("no API key in ~/key");
  box.write(`${box.home}/key`, "\uFEFFdummy\r\n");
  expect((await ask()).verdict).toBe("ask");
  expect(requests).toMatchObject([
    {
      url: "/v1/messages",
      headers: { "x-api-key": "dummy", "anthropic-version": "2023-06-01" },
      body: { max_tokens: 4096, output_config: { effort: "low", format: { type: "json_schema" } } },
    },
  ]);
  expect(requests[0].body).not.toHaveProperty("temperature");
});

test("OpenAI's key does not go to another server", async () => {
  const { url, requests } = await serverThat(() => [200, completion]);
  await judgeAt(url, "", { OPENAI_API_KEY: "dummy" }).ask();
  expect(requests[0].headers).not.toHaveProperty("authorization");
});

test.each([
  ["chat_template_kwargs", ["response_format", "max_tokens", "reasoning_effort"]],
  ["reasoning_effort", ["response_format", "max_tokens"]],
  ["max_tokens", ["response_format", "max_completion_tokens"]],
  ["response_format", ["max_tokens"]],
])("a server that refuses %s is asked again, still with %j", async (refused, kept) => {
  const { url, requests } = await serverThat(({ body }) =>
    refused in body ? [400, { error: "no" }] : [200, completion],
  );
  expect((await judgeAt(url).ask()).verdict).toBe("ask");
  expect(Object.keys(requests.at(-1).body)).toEqual(expect.arrayContaining(kept));
});

test("an Anthropic model without an effort setting is still given the schema", async () => {
  const message = { stop_reason: "end_turn", content: [{ type: "text", text: VERDICT }] };
  const { url, requests } = await serverThat(({ body }) => (body.output_config?.effort ? [400, {}] : [200, message]));
  expect((await judgeAt(url, 'backend = "anthropic"').ask()).verdict).toBe("ask");
  expect(requests[1].body).toHaveProperty("output_config.format");
});

describe.each([
  ["rate-limited", [429, { error: { message: "Slow down" } }]],
  ["HTTP 401: Wrong key [REDACTED]", [401, { error: { message: "Wrong key dummy" } }]],
  ["HTTP 500", [500, "<html>"]],
  ["HTTP 307", [307, "", { location: "/elsewhere" }]],
  ["no verdict", [200, "<html>"]],
  ["refused", [200, { choices: [{ message: { content: null, refusal: "No." } }] }]],
  ["max size", [200, "x".repeat(2_000_000)]],
  ["timed out", undefined],
])("%s", (cause, response) => {
  test.each(["allow", "block"])("gives %s with a note", async (mode) => {
    const { url } = await serverThat(() => response);
    const flags = ["--on-error", mode, "--timeout", response ? "30" : "2"];
    const reply = await judgeAt(url, 'key_env = "MY_KEY"', { MY_KEY: "dummy" }).ask(LINE, flags);
    expect(reply).toEqual({ verdict: mode, message: expect.stringContaining(cause) });
  });
});

test("a dropped connection is a failure", async () => {
  const { url, server } = await serverThat(() => undefined);
  server.on("connection", (socket) => socket.destroy());
  expect((await judgeAt(url).ask(LINE, ["--on-error", "block"])).verdict).toBe("block");
});

/** Plays both the proxy and the server behind it. */
async function proxy() {
  const { url, server, requests } = await serverThat(() => [200, completion]);
  const tunnels = [];
  server.on("connect", (request, socket) => {
    tunnels.push(request.url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    server.emit("connection", socket);
  });
  return { url, tunnels, requests };
}

test("the policy's proxy is used", async () => {
  const [through, direct] = [await proxy(), await serverThat(() => [500, ""])];
  expect((await judgeAt(direct.url, `proxy = "${through.url}"`).ask()).verdict).toBe("ask");
  expect(direct.requests).toEqual([]);
});

test("the environment's proxy is used, except for localhost", async () => {
  const [through, direct] = [await proxy(), await serverThat(() => [200, completion])];
  const env = { HTTP_PROXY: through.url };
  expect((await judgeAt(direct.url, "", env).ask()).verdict).toBe("ask");
  expect(through.requests).toEqual([]);
  const elsewhere = await serverThat(() => [500, ""], "127.0.0.2");
  expect((await judgeAt(elsewhere.url, "", env).ask()).verdict).toBe("ask");
  expect(through.tunnels).toEqual([new URL(elsewhere.url).host]);
});
