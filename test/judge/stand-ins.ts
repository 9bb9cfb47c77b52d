import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { quote } from "shlex";
import { onTestFinished } from "vitest";
import { runHandler } from "../support/run.ts";
import { sandbox } from "../support/sandbox.ts";

/** The rules allow it, and it is not provably harmless. */
export const LINE = "./deploy --prod";

/** A shell command that prints `reply` as JSON. */
export const replying = (reply: object) => `printf %s ${quote(JSON.stringify(reply))}`;

/** A sandbox whose model is a shell script, first on PATH. The script finds its prompt in the file `$CALL`. */
export function standIn(script: string, overrides = {}, name = "model") {
  const box = sandbox();
  const preamble = `#!/bin/sh\nCALL=$(mktemp ${box.base}/call.XXXXXX)\ncat > "$CALL"\n`;
  const program = box.write(`${box.base}/bin/${name}`, `${preamble}${script}\n`, 0o755);
  const env = { SECURE_TERMINAL_AI: program, PATH: `${box.base}/bin:/usr/bin:/bin`, ...overrides };

  const ask = async (request: string | object = LINE, flags: string[] = []) =>
    (await runHandler(box, "judge", typeof request === "string" ? { command: request } : request, flags, { env }))
      .reply;
  const calls = () =>
    readdirSync(box.base)
      .filter((file) => file.startsWith("call."))
      .map((file) => readFileSync(`${box.base}/${file}`, "utf8"));
  return { box, env, program, ask, calls };
}

/** A loopback server. `respond` gives a status, a body and perhaps headers, or nothing to keep the caller waiting. */
export async function serverThat(respond, host = "127.0.0.1") {
  const requests = [];
  const server = createServer(async (request, response) => {
    const seen = { url: request.url, headers: request.headers, body: JSON.parse(await text(request)) };
    requests.push(seen);
    const [status, body, headers] = respond(seen) ?? [];
    if (status) response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, host), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { server, requests, url: `http://${host}:${server.address().port}` };
}
