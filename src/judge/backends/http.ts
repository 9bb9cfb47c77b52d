// Bun replaces a plain "undici" with a stand-in that ignores proxies.
import { EnvHttpProxyAgent, request } from "undici/index.js";
import { readText } from "../../base/os/files.ts";
import type { Environment } from "../../base/os/places.ts";
import { expandHome } from "../../base/paths.ts";
import { PLACEHOLDER } from "../../guard/secrets/redact.ts";
import type { HttpBackend } from "../backend.ts";
import type { Prompt } from "../prompt.ts";
import { APIS } from "./apis.ts";
import { reportedError } from "./envelope.ts";

const RESPONSE_LIMIT = 1_000_000;
const LOOPBACK = "localhost,127.0.0.1,[::1]";

function readKey({ kind, url, key_env, key_file }: HttpBackend, env: Environment): string | undefined {
  const api = APIS[kind];
  const variable = key_env ?? ((url ?? api.url) === api.url ? api.keyVariable : undefined);
  const key = (key_file ? readText(expandHome(key_file, env.HOME)) : variable && env[variable])?.trim();
  if (!key && (key_file || variable)) throw new Error(`no API key in ${key_file ?? variable}`);
  return key;
}

/** A proxy from the environment is not meant for a model on this machine. */
function dispatcherFor({ proxy }: HttpBackend, env: Environment): EnvHttpProxyAgent {
  const chosen = proxy && { httpProxy: proxy, httpsProxy: proxy, noProxy: "" };
  const exempt = env.no_proxy ?? env.NO_PROXY ?? "";
  const noProxy = exempt === "*" ? exempt : `${exempt},${LOOPBACK}`;
  // The host's timeout is the only one, since a local model can take longer than undici would wait.
  return new EnvHttpProxyAgent({
    maxResponseSize: RESPONSE_LIMIT,
    headersTimeout: 0,
    bodyTimeout: 0,
    noProxy,
    ...chosen,
  });
}

/** Posts the prompt to a model's server, and returns the response's body. Redirects are not followed. */
export async function askHttp(backend: HttpBackend, prompt: Prompt, env: Environment, signal: AbortSignal) {
  const api = APIS[backend.kind];
  const key = readKey(backend, env);
  const url = new URL(backend.url ?? api.url);
  url.pathname = url.pathname.replace(/\/$/, "").replace(api.path, "") + api.path;
  const ownHeaders = Object.entries(backend.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]);
  const headers = { "content-type": "application/json", ...api.headers(key), ...Object.fromEntries(ownHeaders) };
  const dispatcher = dispatcherFor(backend, env);

  /** Asks again with fewer settings for as long as the server calls the request invalid. */
  async function post([settings, ...plainer]: readonly object[]): Promise<{ status: number; text: string }> {
    const body = JSON.stringify({ ...api.body(prompt, backend), ...settings });
    const response = await request(url, { method: "POST", headers, body, dispatcher, signal });
    const [status, text] = [response.statusCode, await response.body.text()];
    return (status === 400 || status === 422) && plainer.length > 0 ? post(plainer) : { status, text };
  }

  try {
    const { status, text } = await post(api.attempts(backend));
    if (status === 200) return text;
    const reason = [status === 429 ? "rate-limited" : `HTTP ${status}`, reportedError(text)].filter(Boolean).join(": ");
    throw new Error(key ? reason.replaceAll(key, PLACEHOLDER) : reason);
  } finally {
    void dispatcher.destroy();
  }
}
